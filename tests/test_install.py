"""Each way to install, from a copy outside the checkout. These need a package index."""

import ast
import os
import re
import runpy
import shlex
import shutil
import signal
import subprocess
import sys
import sysconfig
from urllib.parse import urljoin

import pytest

from tests.clients import Browser, Club, words
from tests.formats.files import counts, send
from tests.formats.workbooks import as_xlsx
from tests.server import ROOT, Server, eventually, free_port
from tests.table import G
from tests.web.cast import Cast
from tests.web.routes import ROUTES, request_for, values

SOURCES = ["pyproject.toml", "README.md", ".gitignore", "run.py"]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
# In a page, a script and a style sheet.
LINKS = {
    "text/html": r'"(/static/[^"]+\.\w+)"',
    "text/javascript": r'(?:from|import)\s*\(?"(\.\.?/[^"]+)"',
    "text/css": r'(?:@import "|url\()([\w./-]+)',
}


@pytest.fixture
def project(tmp_path):
    """A copy of the working files, committed or not."""
    copy = tmp_path / "the project"
    for folder in ("scorekeeper", "templates", "static"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in SOURCES:
        shutil.copy(ROOT / name, copy)
    return copy


def run(*command, **options):
    return subprocess.run(command, capture_output=True, errors="replace", timeout=900, **options)


def succeed(*command, **options):
    done = run(*command, **options)
    if done.returncode and "NewConnectionError" in done.stderr:
        pytest.skip("Installing needs the internet.")
    assert done.returncode == 0, done.stdout + done.stderr
    return done


class Installed(Server):
    """Started by `launch` from a folder that holds no code."""

    def __init__(self, tmp_path, *launch):
        super().__init__(tmp_path / "data", cwd=tmp_path)
        self.launch = launch

    def command(self):
        return [*self.launch, "--host", "127.0.0.1", "--port", str(self.port), "--data-dir", "data"]


def with_its_files(server, page, fetched):
    """Adds to `fetched` the text of each file that the page names, and of those that they name."""
    kind = page.headers.get("Content-Type", "").partition(";")[0]
    for link in re.findall(LINKS[kind], page.text) if kind in LINKS else ():
        path = urljoin(page.request.path_url, link)
        if path not in fetched:
            file = server.request("GET", path)
            assert file.status_code == 200, path
            fetched[path] = file.text
            with_its_files(server, file, fetched)
    return fetched


def plays_a_game(server):
    club = Club(server)
    path = f"/games/{club.play(G)['id']}"
    phone = Browser(server, club.key)
    assert "Ann wins" in words(phone.request("GET", path))
    phone.post("/language", {"language": "ru"})
    russian = phone.request("GET", path)
    assert 'lang="ru"' in russian.text
    assert any("Сыграть ещё" in text for text in with_its_files(server, russian, {}).values())
    assert (server.data_dir / "scorekeeper.db").exists()


def serves_every_page(server, cast):
    owner, given, fetched = Browser(server, cast.club.owner_key), values(cast), {}
    for name, route in ROUTES.items():
        # A stream never ends.
        if name.startswith("GET") and "/api/" not in name and not name.endswith("/events"):
            request = request_for(cast, "owner", name, given)
            page = owner.request("GET", request["path"], params=request["query_string"])
            assert page.ok == ("owner" not in route.refused), name
            with_its_files(server, page, fetched)
    assert {"js", "css", "svg"} <= {path.rpartition(".")[2] for path in fetched}


def git_url(project):
    """Commits what is there."""
    git = [shutil.which("git") or pytest.skip("git is not installed."), "-C", project]
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Copy"]):
        succeed(*git, *step)
    return f"git+{project.as_uri()}"


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def test_the_wheel_of_a_git_url_serves_every_page(tmp_path, project, app, monkeypatch):
    """It borrows this environment's libraries. The next test shows that those listed are enough."""
    pip, site = [sys.executable, "-m", "pip"], tmp_path / "site"
    succeed(*pip, "wheel", "--no-deps", git_url(project), cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    succeed(*pip, "install", "--no-deps", "--target", site, wheel)
    for folder in ("scorekeeper", "templates", "static"):
        packed = site / "scorekeeper" / folder.removeprefix("scorekeeper")
        assert files_in(project / folder) - files_in(packed) == set()

    project.rename(tmp_path / "moved away")
    monkeypatch.setenv("PYTHONPATH", str(site))
    command = site / "bin/scorekeeper"
    # The app fixture has the server's data folder.
    cast = Cast(app)
    with Installed(tmp_path, command) as server:
        plays_a_game(server)
        serves_every_page(server, cast)
    # With no --data-dir, the games must not go where an upgrade would delete them.
    home = dict.fromkeys(["HOME", "XDG_DATA_HOME"], str(tmp_path / "home"))
    assert (
        f"no database in {tmp_path / 'home'}" in run(command, "check", env=os.environ | home).stderr
    )


@pytest.fixture
def uv(tmp_path, monkeypatch, tmp_path_factory):
    """Puts uv on the PATH, with a cache of the tests' own, and gives the user's data folder."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "uv"))
    monkeypatch.setenv("UV_PYTHON", sys.executable)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def readmes_uvx(source="."):
    line = re.search("^uvx .*", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)[0]
    return [source if word == "git+URL" else word for word in shlex.split(line, comments=True)]


class WithUv(Server):
    """Its data goes where it does for someone who names no folder."""

    def __init__(self, project, launch):
        super().__init__(project.with_name("unused"), cwd=project)
        self.launch = launch

    def command(self):
        return [*self.launch, "--host", "127.0.0.1", "--port", str(self.port)]


@pytest.mark.skipif(sys.platform == "win32", reason="It would use the real data folder.")
def test_uvx_runs_a_clone_as_it_is_now_and_keeps_the_games(project, uv, monkeypatch):
    monkeypatch.setenv("HOME", str(uv))
    before = files_in(project)
    # The download may take longer than a server is given to start.
    succeed(*readmes_uvx(), "--version", cwd=project)
    with WithUv(project, readmes_uvx()) as server:
        club = Club(server)
        game = club.play(G)
    assert list(uv.rglob("scorekeeper.db"))

    (project / "static/css/base.css").write_text("a { color: #123456 }")
    with server:
        assert "#123456" in str(with_its_files(server, server.request("GET", "/"), {}))
        assert club.reread(game) == game
    (project / "scorekeeper/cli/__init__.py").write_text("def main(): print('Edited')")
    assert succeed(*readmes_uvx(), cwd=project).stdout == "Edited\n"
    assert files_in(project) == before


def test_uvx_runs_the_newest_commit_of_a_git_url_and_then_needs_no_index(tmp_path, project, uv):
    uvx, *words = readmes_uvx(git_url(project))
    assert succeed(uvx, *words, "--help", cwd=tmp_path).stdout.startswith("usage: scorekeeper")
    (project / "scorekeeper/cli/__init__.py").write_text("def main(): print('Committed')")
    git_url(project)
    assert succeed(uvx, *words, cwd=tmp_path).stdout == "Committed\n"
    assert succeed(uvx, "--offline", *words, cwd=tmp_path).stdout == "Committed\n"


def offline_env():
    nowhere = {
        "PIP_INDEX_URL": f"http://127.0.0.1:{free_port()}/simple",
        "PIP_CONFIG_FILE": os.devnull,
    }
    nowhere["UV_DEFAULT_INDEX"] = nowhere["PIP_INDEX_URL"]
    return {k: v for k, v in os.environ.items() if not k.startswith("PIP_")} | nowhere


@pytest.mark.skipif(sys.platform != "linux", reason="It makes a locale with localedef.")
def test_run_py_starts_in_a_folder_whose_name_python_misreads(tmp_path, project, monkeypatch):
    """As on Windows. Read as CP1252, the UTF-8 of ü is other letters, and that of Á is an error."""
    succeed("localedef", "-f", "CP1252", "-i", "de_DE", tmp_path / "de_DE.CP1252")
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    monkeypatch.setenv("LC_ALL", "de_DE.CP1252")
    monkeypatch.setenv("PIP_COMPILE", "no")
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    name = "Jürgen; Ávila"
    (tmp_path / "link").symlink_to(project.rename(tmp_path / os.fsdecode(name.encode("cp1252"))))
    project, run_py = tmp_path / "link", [sys.executable, tmp_path / "link/run.py"]
    assert succeed(*run_py, "--version").stdout.startswith("scorekeeper 2.")
    succeed(project / ".venv/bin/python", "-P", "-m", "scorekeeper", "--version")

    # As release 1.1.0 or `pip install --editable` leaves it.
    (pth,) = project.glob(".venv/lib/*/site-packages/*scorekeeper.pth")
    pth.write_text(str(tmp_path / name), "utf-8")
    assert "UnicodeDecodeError" in run(project / ".venv/bin/python", "-c", "").stderr
    succeed(*run_py, "--version", env=offline_env())

    # As good as hidden.
    pth.unlink()
    server = Installed(tmp_path, *run_py)
    server.env = offline_env()
    with server:
        sheet = as_xlsx(Games=[["Round", "Mia", "Noor"], [1, "2H 4H 6H", "3C 5C 9C"]])
        assert counts(send(Club(server), sheet)) == (1, 0)


def test_run_py_says_which_folder_name_python_cannot_use(tmp_path, project):
    moved = project.rename(tmp_path / f"cards{os.pathsep} 2026")
    assert "Rename the folder" in run(sys.executable, moved / "run.py").stderr


def test_run_py_recovers_from_every_stop_and_then_serves(tmp_path, project, uv, monkeypatch):
    # Compiles only the modules that are imported, and those once.
    monkeypatch.setenv("PIP_COMPILE", "no")
    run_py = [sys.executable, project / "run.py"]
    offline = offline_env()

    with subprocess.Popen(
        [*run_py, "--help"],
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        # A suite started in the background ignores Ctrl-C, and its children would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as first:
        eventually((project / ".venv/pyvenv.cfg").exists)
        os.killpg(first.pid, signal.SIGINT)
        said = first.communicate(timeout=60)[1]
    assert (first.returncode, "Traceback" in said) == (130, False)

    # uv only brings the Python, so nothing that follows needs its cache.
    through_uv = ["uv", "run", "--no-cache", "run.py", "--help"]
    installed = succeed(*through_uv, cwd=project)
    succeed(*through_uv, cwd=project, env=offline)
    assert not list(project.glob("*.lock"))
    assert "Collecting flask" in installed.stderr
    assert installed.stdout.startswith("usage: scorekeeper")
    assert run(project / ".venv" / SCRIPTS / "python", "-c", "import pytest").returncode == 1

    # The test libraries cannot be had offline, and asking for them spoils nothing.
    cut_off = run(*run_py, "test", env=offline)
    assert (cut_off.returncode, "the network is missing" in cut_off.stderr) == (1, True)
    server = Installed(tmp_path, *run_py)
    server.env = offline
    with server:
        plays_a_game(server)
        assert server.stop() == 0
    assert server.log.read_text().startswith("The Shark Attack scorekeeper is running.")

    with (project / "pyproject.toml").open("a") as changed:
        changed.write("\n")
    assert "Installing the libraries" in run(*run_py, "--help", env=offline).stderr


def test_run_py_says_how_to_get_venv(tmp_path, project):
    (tmp_path / "ensurepip.py").write_text("raise ImportError('No module named ensurepip')")
    (tmp_path / "venv.py").write_text("import ensurepip")
    done = run(sys.executable, project / "run.py", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 1
    assert "apt install python3-venv" in done.stderr
    assert not (project / ".venv").exists()


def test_run_py_says_that_python_is_too_old():
    pretend = "import runpy, sys; sys.version_info = (3, 10, 0); runpy.run_path('run.py')"
    assert "needs Python 3.11 or later" in run(sys.executable, "-c", pretend, cwd=ROOT).stderr
    ast.parse((ROOT / "run.py").read_text(), feature_version=(3, 6))


def test_run_py_finds_the_tests_from_any_folder(tmp_path, monkeypatch):
    for_pytest = runpy.run_path(ROOT / "run.py")["for_pytest"]
    monkeypatch.chdir(tmp_path)
    assert str(ROOT.resolve() / "tests") in for_pytest(["-k", "deck", "--junitxml", "out.xml"])
    monkeypatch.chdir(ROOT / "tests")
    assert for_pytest(["game/test_deck.py"])[4:] == ["game/test_deck.py"]


def test_run_py_tests_on_all_cores_unless_told_otherwise(monkeypatch):
    monkeypatch.chdir(ROOT)
    for_pytest = runpy.run_path(ROOT / "run.py")["for_pytest"]
    assert for_pytest(["-n", "0"]) == ["-n", "auto", "-n", "0"]
