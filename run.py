"""Sets up .venv when needed, then runs `scorekeeper ARGS`, or pytest after `test`.

An old Python must be able to parse this file, to say that it is too old.
"""

# With this block, `uv run run.py` only finds or fetches a Python, and writes no lock file.
# /// script
# requires-python = ">=3.11"
# dependencies = []
# ///

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"The scorekeeper needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
        "Get a newer one from your system's packages or python.org."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# What is installed, written last, so that a set-up which was cut short is done again.
RECEIPT = VENV / "installed.txt"
UNFINISHED = "unfinished"
NO_NETWORK = re.compile(
    "NewConnectionError|ConnectTimeout|ReadTimeout|ProxyError|NameResolution|connection broken"
    r"|from versions: none",
    re.IGNORECASE,
)


def main(arguments: list[str]) -> None:
    testing = arguments[:1] == ["test"]
    set_up(testing)
    # The install's .pth file is not enough: macOS may mark it hidden, and Python then skips it.
    paths = [str(ROOT), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    module = ["pytest", *for_pytest(arguments[1:])] if testing else ["scorekeeper", *arguments]
    # -P keeps the current folder, which may be any, off the import path.
    command = [str(PYTHON), "-P", "-m", *module]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec. Ctrl-C reaches both processes, and the child deals with it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def for_pytest(arguments: list[str]) -> list[str]:
    """Uses all cores, unless a later -n says otherwise, and finds the tests from any folder."""
    all_cores = ["-n", "auto"]
    if Path.cwd().resolve() == ROOT:
        return [*all_cores, *arguments]
    paths = [Path(each.split("::")[0]).resolve() for each in arguments]
    named = any(path.is_relative_to(ROOT) and path.exists() for path in paths)
    tests = [] if named else [str(ROOT / "tests")]
    return [*all_cores, "-c", str(ROOT / "pyproject.toml"), *tests, *arguments]


def set_up(testing: bool) -> None:
    if os.pathsep in str(ROOT):
        sys.exit(f"Python cannot run from {ROOT}. Rename the folder that has a {os.pathsep!r}.")
    mend_pth()
    # The install points at this folder, so moving the folder also calls for a new one.
    recipe = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    with_tests = f"{recipe} test"
    wanted = with_tests if testing else recipe
    found = RECEIPT.read_text() if RECEIPT.exists() else None
    # An upgrade of the system's Python leaves a .venv that starts but finds nothing.
    if found == UNFINISHED or not has_pip():
        make_venv()
    elif found in (wanted, with_tests):
        return
    install(".[test]" if testing else ".")
    mend_pth()
    RECEIPT.write_text(wanted)
    say("Ready.")


def mend_pth() -> None:
    """An install writes this folder's path in UTF-8, which Python may read in the locale's code.

    It then finds the wrong folder or does not start at all. A relative path is plain ASCII.
    """
    for packages in ("lib/*/site-packages", "Lib/site-packages"):
        for pth in VENV.glob(f"{packages}/*shark_attack_scorekeeper.pth"):
            if not pth.read_bytes().isascii():
                pth.write_text(os.path.relpath(ROOT, pth.parent))


def has_pip() -> bool:
    command = [str(PYTHON), "-P", "-c", "import pip"]
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def make_venv() -> None:
    say(f"Making {VENV} ...")
    shutil.rmtree(VENV, ignore_errors=True)
    VENV.mkdir(exist_ok=True)
    RECEIPT.write_text(UNFINISHED)
    made = subprocess.run([sys.executable, "-m", "venv", VENV], capture_output=True)
    if made.returncode:
        shutil.rmtree(VENV, ignore_errors=True)
        said = (made.stdout + made.stderr).decode(errors="replace").strip()
        sys.exit(
            f"{said}\n\nPython's venv module is missing or does not work. On Debian, Ubuntu "
            "and Raspberry Pi OS, run `sudo apt install python3-venv`, then try again."
        )


def install(target: str) -> None:
    say("Installing the libraries. This needs the internet, once, and takes a minute or two ...")
    quiet = ["--disable-pip-version-check", "--no-input", "--progress-bar", "off"]
    command = [str(PYTHON), "-m", "pip", "install", *quiet, "--retries", "2", "--editable", target]
    log = []
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    ) as pip:
        for line in pip.stdout or ():
            log.append(line)
            step = re.match(r"Collecting [\w.-]+|Installing collected packages", line)
            if step:
                say(f"  {step[0]}")
    if pip.returncode and NO_NETWORK.search("".join(log)):
        reason = next(line.strip() for line in log if NO_NETWORK.search(line))
        sys.exit(
            f"pip said: {reason}\n\nThe libraries could not be downloaded: the network is missing. "
            "Connect to the internet and try again. After that, playing needs no internet."
        )
    if pip.returncode:
        sys.exit("".join(log[-25:]) + "\nThe libraries could not be installed: see above.")


def say(progress: str) -> None:
    # Standard output belongs to the command, as in `run.py score sheet.csv > places.csv`.
    print(progress, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        say("\nStopped. The set-up starts again next time.")
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Cannot set up {VENV}: {error}. Move the project to a folder that you can write.")
