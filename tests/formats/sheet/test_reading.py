"""A sheet as people really save it gives the same result as a clean one."""

import codecs
import gzip
import random

import pytest

from scorekeeper.formats.sheet.reading import read_sheet
from scorekeeper.refusals import Refusal
from tests.formats.files import G_RESULT, as_csv, places, rows_of

CLEAN = as_csv(rows_of())
HEADER, *LINES = CLEAN.splitlines(keepends=True)
SEMICOLONS = as_csv(rows_of(), delimiter=";")
SINGLE_CARDS = [
    {"Round": r["round"], "PLAYER": r["player"]}
    | dict(zip(("Card 1", "card_2", " CARD3 "), r["cards"].split(), strict=True))
    for r in rows_of()
]

FORMS = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": as_csv(rows_of(), delimiter="\t"),
    "a sep line": "sep=;\r\n" + SEMICOLONS,
    "a sep line with its own delimiter": "sep=~\n" + as_csv(rows_of(), delimiter="~"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "a title": '[Club] Friday, "the big night;;\n\nround, by round\n' + SEMICOLONS,
    "empty rows": "\n,,\n" + CLEAN.replace("\n", "\n,,\n \n"),
    "a note at the foot": CLEAN + "\nWritten down by Ann\n\x1a",
    "spaces and quotes": as_csv(rows_of(), quoting=1).replace('","', '", "'),
    "padded cells": CLEAN.replace(",", " ,\xa0"),
    "trailing delimiters": CLEAN.replace("\n", ",,,\n"),
    "a column for each card": as_csv(SINGLE_CARDS),
    "a wrapped header": as_csv(SINGLE_CARDS).replace("Card 1", '"Card\n1"'),
    "Russian headers": "Раунд,Игрок,Карты\n" + "".join(LINES),
    "extra and reordered columns": as_csv(
        [{"Notes": "one,\ntwo", **dict(reversed(row.items())), "": "x"} for row in rows_of()]
    ),
    "commas between the cards": SEMICOLONS.replace(" ", ", "),
    "numbers with a point": as_csv([r | {"round": f"{r['round']}.0"} for r in rows_of()]),
    "numbers with an exponent": as_csv([r | {"round": f"{r['round']}E+00"} for r in rows_of()]),
    "cards with a point": as_csv(SINGLE_CARDS).replace(",2S,", ",2.0,"),
    "a row for each round": HEADER
    + "".join(f"Round {x[0]},,\n" * (n in (0, 4, 7)) + x[1:] for n, x in enumerate(LINES)),
    "a night that is no date": as_csv(rows_of(Night="3", Day="Friday", Time="5:30")),
    "R's empty cells": as_csv(rows_of(eaten="NA", place="NA", date="NA")),
    "FALSE for not eaten": as_csv(rows_of(eaten="FALSE")),
    "merged cells": "game,round,player,cards\n"
    + "".join(f"1,{x}" if n in (0, 4, 7) else f",{x[1:]}" for n, x in enumerate(LINES)),
    "rows for the eaten": CLEAN + "2,Dee,\n3,Dee,-\n3,Cy,\n",
    "the header again": HEADER + "".join(LINES[:4]) + "\ufeff" + HEADER + "".join(LINES[4:]),
    "names in another case": CLEAN.replace("2,Ann", "2,ann "),
    "dates that could be either way": as_csv(rows_of(date="03/04/2026")),
}


@pytest.mark.parametrize("form", FORMS)
def test_form_gives_the_clean_result(form):
    assert places(FORMS[form].encode()) == G_RESULT


def test_rows_in_any_order():
    rows = [row for game in (1, 2, 10) for row in rows_of(game=game)]
    header, *lines = G_RESULT.splitlines(keepends=True)
    expected = header + "".join(f"{game}{line[1:]}" for game in (1, 2, 10) for line in lines)
    for seed in range(20):
        random.Random(seed).shuffle(rows)
        assert places(as_csv(rows).encode()) == expected


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"PK\x03\x04\x14\x00", "workbook is damaged.*Save as.*CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00", "workbook"),
        (b'{"format": "shark-attack-archive"}', "JSON, like an archive"),
        (b"", "empty"),
        (codecs.BOM_UTF8 + b"\r\n", "empty"),
        (b"Dear diary", "headers: round, player and cards"),
        (b"Friday\nround,player,score\n", "Row 2: The header lacks cards"),
        (b"round,player,cards,Cards\n", "Row 1: Two columns are headed"),
        (CLEAN.encode("utf-16")[:-1], "not readable text"),
        (CLEAN.replace("Ann", "Аня").encode().replace(b"Dee", b"D\xe9e"), "Row 5 .* mixes"),
        (b'round,player,cards,note\n1,A,2 3 4\n1,B,5 6 7,"oh\n1,C,8 9 K\n', "Row 3: A quote"),
        (b"round,cards,player\n1,2 3 4,Lee, Jr\n", "Row 2: There are more cells"),
        (f"{CLEAN}{SEMICOLONS}".encode(), "Row 12: This row separates its cells"),
        (CLEAN.encode() + b"x" * 70_000, "Row 11: The row is too long"),
        (HEADER.encode() + b'"\n",' * 30_000, "The row is too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_would_be_misread_is_refused(data, said):
    with pytest.raises(Refusal, match=said):
        places(data)


NOISE = random.Random(0).randbytes(5000)


@pytest.mark.parametrize("encoding", [None, "cp1252"])
@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + NOISE[:40],
        b"\xff\xd8\xff\xe1" + b"<x:xmpmeta/>" * 400 + NOISE,
        b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n",
        b"\0\0\0\x18ftypheic\0\0\0\0" + NOISE,
        b"SQLite format 3\0\x10\0\x02\x02" + bytes(3000) + b"CREATE TABLE games (id, at)" * 40,
        gzip.compress(CLEAN.encode(), mtime=0),
        NOISE,
    ],
    ids=["PNG", "JPEG", "PDF", "HEIC", "SQLite", "gzip", "noise"],
)
def test_a_file_that_is_not_text_is_refused_as_that(data, encoding):
    with pytest.raises(Refusal, match="a picture, a PDF or some other file that is not text"):
        read_sheet(data, encoding)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_wide_unicode_is_text(encoding):
    assert places(CLEAN.replace("Ann", "Аня").encode(encoding)) == G_RESULT.replace("Ann", "Аня")
