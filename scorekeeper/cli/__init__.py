"""The `scorekeeper` command: its subcommands, the server that it runs, and its terminal."""

from scorekeeper.cli.commands import main

__all__ = ["main"]
