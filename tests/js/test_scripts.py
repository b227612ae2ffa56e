"""Runs each of the scripts' own test files, so that one command tests everything."""

import re
from pathlib import Path

import pytest

from tests.node import node

HERE = Path(__file__).parent
FILES = sorted(path.relative_to(HERE).as_posix() for path in HERE.rglob("*.test.js"))


@pytest.mark.parametrize("name", FILES)
def test_script(name):
    report = node("--test", "--test-reporter=tap", HERE / name)
    counts = dict(re.findall(r"^# (\w+) (\d+)$", report, re.MULTILINE))
    assert counts["pass"] == counts["tests"] != "0", report
