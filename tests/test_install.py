"""Each way to install, into a new environment outside the checkout. These need a package index."""

import ast
import os
import re
import runpy
import shutil
import signal
import subprocess
import sys

import pytest

from tests.clients import Club, words
from tests.server import ROOT, Server, eventually, free_port
from tests.table import G

SOURCES = ["pyproject.toml", "README.md", ".gitignore", "run.py"]
SCRIPTS = "Scripts" if os.name == "nt" else "bin"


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


def plays_a_game(server, project):
    club = Club(server)
    game = club.play(G)
    joined = server.request("GET", f"/join/{club.key}", allow_redirects=False)
    page = server.request("GET", f"/games/{game['id']}", cookies=joined.cookies)
    assert "Ann wins" in words(page)
    served = re.search(r'"(/static/\w+)/', page.text)[1]
    for path in (project / "static").rglob("*.*"):
        if path.name == "tsconfig.json":
            continue
        name = path.relative_to(project / "static").as_posix()
        assert server.request("GET", f"{served}/{name}").status_code == 200, name
    assert "Сыграть ещё" in server.request("GET", f"{served}/ru/pages/game.js").text
    russian = server.request("GET", "/", headers={"Accept-Language": "ru"})
    assert (russian.status_code, 'lang="ru"' in russian.text) == (200, True)
    assert (server.data_dir / "scorekeeper.db").exists()


def wheel(project):
    succeed(sys.executable, "-m", "pip", "wheel", "--no-deps", project, cwd=project.parent)
    return next(project.parent.glob("*.whl"))


def git_url(project):
    git = [shutil.which("git") or pytest.skip("git is not installed."), "-C", project]
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Copy"]):
        succeed(*git, *step)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_plays_a_game_outside_the_checkout(tmp_path, project, source):
    succeed(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "env"]
    succeed(*pip, "install", "--no-compile", source(project))
    moved = project.rename(tmp_path / "moved away")
    command = tmp_path / "env" / SCRIPTS / "scorekeeper"
    with Installed(tmp_path, command) as server:
        plays_a_game(server, moved)
    # With no --data-dir, the games must not go where an upgrade would delete them.
    home = dict.fromkeys(["HOME", "XDG_DATA_HOME"], str(tmp_path / "home"))
    assert (
        f"no database in {tmp_path / 'home'}" in run(command, "check", env=os.environ | home).stderr
    )


def test_run_py_recovers_from_every_stop_and_then_serves(tmp_path, project):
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

    cut_off = run(*run_py, "--help", env=offline)
    assert cut_off.returncode == 1
    assert "the network is missing" in cut_off.stderr

    installed = succeed(*run_py, "--help")
    assert "Collecting flask" in installed.stderr
    assert installed.stdout.startswith("usage: scorekeeper")
    assert run(project / ".venv" / SCRIPTS / "python", "-c", "import pytest").returncode == 1

    # The test libraries cannot be had offline, and asking for them spoils nothing.
    assert "the network is missing" in run(*run_py, "test", env=offline).stderr
    server = Installed(tmp_path, *run_py)
    server.env = offline
    with server:
        plays_a_game(server, project)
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
