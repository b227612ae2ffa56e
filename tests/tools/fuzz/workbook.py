"""Fuzzes the workbook reader for so many seconds:

    python -m tests.tools.fuzz.workbook 600

The library is compiled and runs in another process, where no coverage can steer, so the inputs are
seeded edits to sound workbooks: to their bytes, and to the XML inside them.
"""

import csv
import io
import random
import re
import sys
import time
import zipfile
from collections import Counter
from datetime import datetime

from scorekeeper.refusals import Refusal
from scorekeeper.services.imports.scoring import score_sheet
from tests.formats.sheet.test_layouts import SHEETS
from tests.formats.workbooks import WORKBOOKS

NUMBERS = [b"0", b"-1", b"1e308", b"NaN", b"0.5", b"16384", b"1048576", b"4294967296", b"9" * 30]


def sound_workbooks():
    for text in list(SHEETS.values())[::4]:
        header, *rows = csv.reader(io.StringIO(text))
        when = datetime.fromisoformat("2025-05-23 21:30")
        cells = [[when, *(int(cell) if cell.isdigit() else cell for cell in row)] for row in rows]
        for write in WORKBOOKS.values():
            yield write(Games=[["When", *header], *cells], Notes=[["None"]])


def spoilt(rng, data):
    for _ in range(rng.randint(1, 4)):
        at, edit = rng.randrange(len(data) + 1), rng.random()
        numbers = list(re.finditer(rb'(?<=[">A-Z])[0-9.]+(?=["<])', data))
        if edit < 0.5 and numbers:
            found = rng.choice(numbers)
            data = data[: found.start()] + rng.choice(NUMBERS) + data[found.end() :]
        elif edit < 0.9:
            data = data[:at] + rng.randbytes(size := rng.randint(1, 4)) + data[at + size :]
        else:
            data = data[:at] + data[rng.randrange(len(data) + 1) :]
    return data


def spoilt_inside(rng, data):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w") as packed:
        chosen = rng.choice([name for name in source.namelist() if "theme" not in name])
        for name in source.namelist():
            edited = name == chosen or re.search("sheet1|content.xml", name)
            packed.writestr(name, spoilt(rng, source.read(name)) if edited else source.read(name))
    return file.getvalue()


def fuzz(seconds):
    rng, sound, outcomes = random.Random(1), list(sound_workbooks()), Counter()
    end, slowest = time.monotonic() + seconds, 0
    while (began := time.monotonic()) < end:
        data = rng.choice(sound)
        inside = data.startswith(b"PK") and rng.random() < 0.9
        try:
            score_sheet(spoilt_inside(rng, data) if inside else spoilt(rng, data))
            outcomes["read"] += 1
        except Refusal as refusal:
            assert str(refusal.message).isprintable(), f"run {outcomes.total()}"
            outcomes[refusal.code] += 1
        slowest = max(slowest, time.monotonic() - began)
    print(f"{outcomes.total()} runs: {dict(outcomes)}. The slowest took {slowest:.1f} s.")


if __name__ == "__main__":
    fuzz(int(sys.argv[1]))
