"""The `scorekeeper` command."""

import argparse

from scorekeeper.server import serve
from scorekeeper.settings import Settings


def main() -> None:
    parser = argparse.ArgumentParser(prog="scorekeeper")
    parser.add_argument("command", nargs="?", choices=["serve"])
    for flag in ("--host", "--port", "--data-dir", "--public-url"):
        parser.add_argument(flag)
    parser.add_argument("--behind-proxy", action="store_const", const="on")
    serve(Settings.read(**vars(parser.parse_args())))
