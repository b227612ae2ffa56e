"""The manual's examples run, and it leaves out no command or call."""

import argparse
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import requests

from scorekeeper.cli import commands
from scorekeeper.game.notation import read_cards
from tests.server import ROOT, Server, eventually

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def doc(name):
    return (ROOT / name).read_text(encoding="utf-8")


def example(name):
    return re.search(r"```sh\n(.*?)```", doc(name), re.DOTALL)[1]


def shape(address):
    return re.sub(r"<[^>]+>|\b[A-Z]+\b", "*", address)


def settings_of(server):
    where = {"HOST": "127.0.0.1", "PORT": str(server.port), "DATA_DIR": str(server.data_dir)}
    return {f"SCOREKEEPER_{name}": value for name, value in where.items()}


@pytest.mark.slow
def test_the_readmes_two_commands(tmp_path):
    serve, test = (shlex.split(line, comments=True) for line in example("README.md").splitlines())

    class AsInTheReadme(Server):
        def command(self):
            return [sys.executable, *serve[1:]]

    server = AsInTheReadme(tmp_path / "data")
    server.env |= settings_of(server)
    one_file = [sys.executable, *test[1:], "tests/game/test_scoring.py"]
    tested = subprocess.run(one_file, cwd=ROOT, capture_output=True, text=True)
    assert (tested.returncode, " passed" in tested.stdout) == (0, True), tested.stderr
    with server:
        assert "Start a game" in server.request("GET", "/").text


@pytest.mark.slow
def test_the_command_for_development_serves_a_changed_file(tmp_path):
    command = shlex.split(re.search("`(watchfiles .+?)`", doc("docs/architecture.md"))[1])
    for folder in command[2:]:
        shutil.copytree(ROOT / folder, tmp_path / folder)

    class Reloading(Server):
        def command(self):
            return command

    def serves_the_change():
        with suppress(requests.ConnectionError):
            address = re.search(r"/static/\w+/css/base.css", server.request("GET", "/").text)[0]
            return "#123456" in server.request("GET", address).text

    server = Reloading(tmp_path / "data", cwd=tmp_path)
    server.env |= settings_of(server)
    server.env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{server.env['PATH']}"
    server.start()
    try:
        assert not serves_the_change()
        (tmp_path / "static/css/base.css").write_text("a { color: #123456 }")
        eventually(serves_the_change, seconds=60)
    finally:
        server.stop(signal.SIGTERM)


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed.")
def test_the_apis_first_game(server):
    script = example("docs/api.md").replace("http://localhost:8000", server.url)
    env = os.environ | {"no_proxy": "127.0.0.1"}
    printed = subprocess.run(["bash", "-ec", script], capture_output=True, text=True, env=env)
    assert f"It prints `{printed.stdout.strip()}`" in doc("docs/api.md"), printed.stderr


def test_every_command_and_flag_is_documented():
    (subcommands,) = (
        a for a in commands.parser()._actions if isinstance(a, argparse._SubParsersAction)
    )
    wanted = [f"`scorekeeper {name}" for name in subcommands.choices]
    wanted += [f"`{flag}`" for flag in commands.ARGUMENTS if flag.startswith("--")]
    assert [each for each in wanted if each not in doc("docs/hosting.md")] == []


def test_the_documented_calls_are_the_real_ones(app):
    calls = re.findall(r"^\| `([A-Z]+) (/\S+)`", doc("docs/api.md"), re.MULTILINE)
    documented = {f"{method} {shape(path)}" for method, path in calls}
    real = {
        f"{method} {shape(rule.rule)}"
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith(("/api/", "/healthz"))
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert documented == real


def test_the_notation_table():
    rows = re.findall(r"^\| (`.+`) \| `(.+)` \|$", doc("docs/playing.md"), re.MULTILINE)
    assert len(rows) == 9
    for forms, reading in rows:
        for typed in re.findall("`(.+?)`", forms):
            assert " ".join(map(str, read_cards(typed))) == reading


def test_the_documented_page_addresses_are_real(app):
    real = {shape(rule.rule) for rule in app.url_map.iter_rules() if "GET" in rule.methods}
    documented, under = set(), ""
    for address in re.findall(r"`([\w/.]+)`", doc("docs/api.md").split("## Page addresses")[1]):
        if address.startswith("/"):
            under = address.rstrip("/")
        documented.add(shape(address if address.startswith("/") else f"{under}/{address}"))
    assert "/clubs/*/standings" in documented
    assert documented - real == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_files_exist(page):
    text = doc(page)
    assert page.parent == ROOT or page.name in doc("README.md")
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        if anchor:
            headings = re.findall("^#+ (.+)", doc(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]
    for path in re.findall(r"`((?:scorekeeper|static|templates|tests)/[\w/.-]*)`", text):
        assert (ROOT / path).exists(), path
