"""Fuzzes the archive reader with atheris:

    python -m tests.tools.fuzz.archive -max_total_time=600 -timeout=2

Any bytes must be refused with a message, or be read as games that can be scored, written out
again, and played on without an error.
"""

import json
import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["scorekeeper.formats", "scorekeeper.game"]):
    from scorekeeper.formats.archive.loading import Archive
    from scorekeeper.formats.archive.writing import write_archive
    from scorekeeper.formats.bgstats import bgstats_link
    from scorekeeper.game import referee
    from scorekeeper.game.dealing import instruction, stock
    from scorekeeper.game.rules import Resolve, Turn
    from scorekeeper.refusals import Refusal
    from scorekeeper.stats.results import results

from tests.formats.files import FORMAT_1

WHOLE = json.loads((FORMAT_1 / "archive.json").read_bytes())
ENTRIES = [e for game in WHOLE["games"] for change in game["log"] for e in change["entries"]]
VALUES = [
    *(None, True, 0, 1, 2, 3, 4, 8, -1, 2**63, 1.5, "", [], {}, [1, 2], [2, 2], [3, 4], "\ud800"),
    *("as-played", "table", "highest", "ask", "fresh", "K K K", "0001-01-01T00:00:00Z"),
    *(each["id"] for each in (*WHOLE["games"], *WHOLE["players"][:3])),
]


def edited(data):
    """Random bytes are seldom an archive, so each input is a list of edits to a real one."""
    source = atheris.FuzzedDataProvider(data)
    archive = json.loads(json.dumps(WHOLE | {"games": [source.PickValueInList(WHOLE["games"])]}))
    log = archive["games"][0]["log"]
    edits = source.ConsumeIntInRange(0, 255)
    for _ in range(edits % 8):
        at = source.ConsumeIntInRange(0, len(log) - 1)
        entry = dict(source.PickValueInList(ENTRIES))
        for field in sorted(entry.keys() & {"round", "seat", "eaten"}):
            entry[field] = source.ConsumeIntInRange(0, 4) or entry[field]
        log.insert(at + 1, log[0] | {"entries": [entry]})
        del log[at + 2 : at + 2 + source.ConsumeIntInRange(0, 12)]
    if edits & 64:
        node = parent = archive
        while node and isinstance(node, dict | list) and (node is archive or source.ConsumeBool()):
            keys = list(node) if isinstance(node, dict) else list(range(len(node)))
            parent, key = node, source.PickValueInList(keys)
            node = parent[key]
        parent[key] = source.PickValueInList(VALUES)
    text = json.dumps(archive).encode()
    if edits & 128:
        at, cut = source.ConsumeIntInRange(0, len(text)), source.ConsumeIntInRange(0, 40)
        text = text[:at] + source.ConsumeBytes(200) + text[at + cut :]
    return text


def play_on(sheet):
    number = sheet.current.number
    turns = [Turn(1, 1), Turn(number, (sheet.current.waiting_for or sheet.current.seats)[0])]
    for turn in turns:
        for cards in (None, "A A Q"):
            for resolve in (None, *Resolve):
                with suppress(Refusal):
                    hand = referee.Typed(turn, cards)
                    results(sheet.after(referee.enter_hands(sheet, [hand], sheet.version, resolve)))
    with suppress(Refusal):
        sheet.after(referee.break_tie(sheet, number, min, sheet.version))


def read(data):
    text = edited(data)
    try:
        archive = Archive(text)
        games = list(archive.games())
    except Refusal as refusal:
        assert len(str(refusal.message).encode()) < 2000, text
        return
    for game in games:
        sheet = game.sheet
        assert len(results(sheet)) == (len(sheet.names) if sheet.winner else 0), text
        assert all(set(played.hands) <= set(played.seats) for played in sheet.rounds), text
        assert all(played.ruling for played in sheet.rounds[:-1]), text
        assert sheet.is_over or (stock(sheet) >= 0 and str(instruction(sheet))), text
        assert bgstats_link(game).isascii()
        play_on(sheet)
    again = "".join(
        write_archive(archive.club, archive.players.values(), archive.nights, games)
    ).encode()
    assert list(Archive(again).games()) == games, text


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
