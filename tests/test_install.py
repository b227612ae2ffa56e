"""Each way to install, from a copy outside the checkout. These need a package index."""

import ast
import os
import re
import runpy
import shutil
import signal
import subprocess
import sys
from urllib.parse import urljoin

import pytest

from tests.clients import Browser, Club, words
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
    return subprocess.run(command, capture_output=True, text=True, timeout=900, **options)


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


def test_run_py_recovers_from_every_stop_and_then_serves(tmp_path, project, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    # Compiles only the modules that are imported, and those once.
    monkeypatch.setenv("PIP_COMPILE", "no")
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    run_py = [sys.executable, project / "run.py"]
    nowhere = {
        "PIP_INDEX_URL": f"http://127.0.0.1:{free_port()}/simple",
        "PIP_CONFIG_FILE": os.devnull,
    }
    offline = {k: v for k, v in os.environ.items() if not k.startswith("PIP_")} | nowhere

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

    installed = succeed(*run_py, "--help")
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
