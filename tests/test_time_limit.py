import re
import subprocess
import sys

from tests.server import ROOT

HANGING = """
import time
import pytest

@pytest.fixture
def stuck_clean_up():
    yield
    time.sleep(100)

def test_hangs(stuck_clean_up):
    time.sleep(100)

def test_after_it():
    pass
"""


def test_a_hanging_test_and_its_clean_up_fail_by_name(tmp_path):
    (tmp_path / "test_hanging.py").write_text(HANGING)
    flags = ["-c", ROOT / "pyproject.toml", "--rootdir", tmp_path, "--timeout", "1", "-n", "1"]
    command = [sys.executable, "-m", "pytest", *flags, tmp_path]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=90).stdout
    named = re.findall(r"^(ERROR|FAILED) \S*::(\w+)", report, re.MULTILINE)
    assert sorted(named) == [("ERROR", "test_hangs"), ("FAILED", "test_hangs")], report
    assert "1 passed" in report
