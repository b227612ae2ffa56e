"""Node, which runs the scripts that need no page."""

import shutil
import subprocess

import pytest

from tests.server import ROOT


def node_program():
    return shutil.which("node") or pytest.skip("No Node (on Debian: apt install nodejs).")


def node(*arguments, **options):
    """What Node prints. The test fails, with all of the output, unless Node ends well."""
    usual = {"cwd": ROOT, "capture_output": True, "encoding": "utf-8"}
    done = subprocess.run([node_program(), *map(str, arguments)], **usual | options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
