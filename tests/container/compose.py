"""compose.yaml as Docker Compose reads it."""

import json
import os
import subprocess

from tests.server import ROOT


def services(**variables):
    """With these in place of a .env file."""
    command = ["docker-compose", "--env-file", os.devnull, "config", "--format", "json"]
    env = {"PATH": os.environ["PATH"]} | {f"SCOREKEEPER_{k}": v for k, v in variables.items()}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]
