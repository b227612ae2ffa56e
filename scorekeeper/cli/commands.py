"""The `scorekeeper` command. docs/hosting.md describes it."""

import argparse
import io
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from scorekeeper.cli import serving, terminal
from scorekeeper.formats.limits import LARGEST_FILE
from scorekeeper.message import quoted
from scorekeeper.refusals import Refusal
from scorekeeper.services.imports.scoring import score_sheet
from scorekeeper.settings import BadSetting, Settings
from scorekeeper.store import clubs as stored_clubs
from scorekeeper.store.file import backups, checking, files, restoring
from scorekeeper.web.invite import join_link

DISTRIBUTION = "shark-attack-scorekeeper"
ARGUMENTS: dict[str, dict[str, Any]] = {
    "--host": {"help": "the address to listen on (default: all; behind a proxy, 127.0.0.1)"},
    "--port": {"help": "the port to listen on (default: 8000)"},
    "--data-dir": {"metavar": "FOLDER", "help": "the folder of the database and its backups"},
    "--public-url": {"metavar": "URL", "help": "the address that phones use, for the QR code"},
    "--behind-proxy": {
        "action": "store_const",
        "const": "on",
        "help": "trust the X-Forwarded-* headers of one reverse proxy",
    },
    "--no-browser": {
        "action": "store_const",
        "const": "on",
        "help": "do not open this computer's browser at the start",
    },
    "--force": {"action": "store_true", "help": "replace what is there"},
    "file": {"metavar": "FILE", "type": Path, "help": "the backup"},
    "sheet": {"metavar": "SHEET", "type": Path, "help": "a score sheet, as CSV or a workbook"},
    "--encoding": {"metavar": "NAME", "help": "the sheet’s encoding, such as cp1250"},
}
ACCESS_KEPT = "Removed phones stay out, old invites and owner links stay dead, erased names erased."
ACCESS_UNKNOWN = (
    "Warning: the database that this backup was made from is missing or cannot be read. "
    "A phone that was removed, or an invite or owner link that was changed, since the latest "
    "backup works again, and a name that was erased or a club that was deleted since is back.\n"
    "Ask each club’s owner to check “Phones and TVs”, and to do those things again."
)
ADDRESS = ("--host", "--port", "--public-url")
SERVING = (*ADDRESS, "--data-dir", "--behind-proxy", "--no-browser")


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name or a path may hold letters that this terminal lacks.
        sys.stdout.reconfigure(errors="replace")
    given = vars(parser().parse_args(arguments))
    try:
        given.pop("run", serve)(**given)
    except (BadSetting, files.DataError) as problem:
        sys.exit(str(problem))
    except KeyboardInterrupt:
        sys.exit(130)


def parser() -> argparse.ArgumentParser:
    # With no defaults, a flag counts whether it stands before the command or after it.
    top = argparse.ArgumentParser(
        prog="scorekeeper",
        description="Keeps the score of The Shark Attack. With no command, it serves.",
        epilog="Each setting is also SCOREKEEPER_<NAME> in the environment.",
        argument_default=argparse.SUPPRESS,
    )
    top.add_argument("--version", action="version", version=f"%(prog)s {version(DISTRIBUTION)}")
    commands = top.add_subparsers(title="commands", metavar="COMMAND")
    taken: dict[Callable[..., None], Sequence[str]] = {
        serve: SERVING,
        clubs: (*ADDRESS, "--data-dir"),
        backup: ("file", "--force", "--data-dir"),
        restore: ("file", "--force", "--data-dir"),
        check: ("--data-dir",),
        score: ("sheet", "--encoding"),
    }
    for name in SERVING:
        top.add_argument(name, **ARGUMENTS[name])
    for run, names in taken.items():
        command = commands.add_parser(
            run.__name__,
            help=run.__doc__,
            description=run.__doc__,
            argument_default=argparse.SUPPRESS,
        )
        command.set_defaults(run=run)
        for name in names:
            command.add_argument(name, **ARGUMENTS[name])
    return top


def serve(**flags: str) -> None:
    """Serves the scorekeeper until Ctrl-C."""
    serving.serve(Settings.read(**flags))


def clubs(**flags: str) -> None:
    """Lists the clubs with their invite and owner links."""
    settings = Settings.read(**flags)
    origin = terminal.phone_origins(settings)[0]
    with checking.sound_database(settings.data_dir) as db:
        found = [(terminal.club_title(db, club), club) for club in stored_clubs.every(db)]
    for title, club in found:
        print(title)
        print(f"  Invite: {join_link(origin, club.key)}")
        print(f"  Owner:  {join_link(origin, club.owner_key)}")
    if not found:
        print(f"There is no club in {settings.data_dir} yet.")
    elif not settings.public_url:
        print(f"If the server is not at {origin}, add --public-url ADDRESS.", file=sys.stderr)


def backup(file: Path, force: bool = False, **flags: str) -> None:
    """Copies the database to a file, also while games run."""
    backups.back_up(files.existing(Settings.read(**flags).data_dir), file, force)
    print(f"Backed up to {file}. It holds every club’s keys, so keep it private.")


def restore(file: Path, force: bool = False, **flags: str) -> None:
    """Brings a backup back. Stop the server first."""
    data_dir = Settings.read(**flags).data_dir
    done = restoring.restore(file, data_dir, force)
    print(f"Restored {file} into {data_dir}. All its games are back, also any deleted since.")
    if done.aside:
        print(f"What was there before is in {done.aside}.")
    if done.fuller:
        print(f"{done.fuller} has more history than this backup, and is kept.")
    print(ACCESS_KEPT if done.knew_access else ACCESS_UNKNOWN)
    for club in done.clubs.deleted:
        print(f"{_club_name(club)} had been deleted. Its games are back, but no old link or phone.")
    for club in done.clubs.in_doubt:
        print(f"{_club_name(club)} had other links here than in the backup, so those are new now.")
    if any(done.clubs):
        print(f'For the new links, run: scorekeeper clubs --data-dir "{data_dir}"')


def _club_name(name: str | None) -> str:
    return f"The club “{quoted(name)}”" if name else "A club with no name"


def check(**flags: str) -> None:
    """Checks the database, and the stored results against the logs."""
    data_dir = Settings.read(**flags).data_dir
    with checking.sound_database(data_dir) as db:
        faults, games = list(checking.faults(db)), checking.count_games(db)
    for fault in faults:
        print("".join(char if char.isprintable() else "?" for char in fault), file=sys.stderr)
    if faults:
        raise files.damaged(data_dir / files.DATABASE, f"faults found: {len(faults)}")
    print(f"The database in {data_dir} is sound. Games checked: {games}.")


def score(sheet: Path, encoding: str | None = None, **_: str) -> None:
    """Scores a sheet without a server, and prints the places as CSV."""
    try:
        with sheet.open("rb") as file:
            places, warnings = score_sheet(file.read(LARGEST_FILE + 1), encoding)
    except OSError as error:
        sys.exit(f"Cannot read {sheet}: {error.strerror}.")
    except Refusal as refusal:
        sys.exit(str(refusal.message))
    for warning in warnings:
        print(warning, file=sys.stderr)
    # As bytes, so that no name is lost to the locale's encoding.
    sys.stdout.buffer.write(places.encode())
