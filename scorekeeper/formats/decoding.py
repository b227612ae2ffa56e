"""Finds out how a file's text is encoded, and reads it without holding all of it at once."""

import codecs
import io
import re

from scorekeeper.game.message import Message
from scorekeeper.game.refusals import Invalid

CHUNK = 1 << 20

# UTF-32 first: its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# A zip (xlsx, ods, numbers), Excel's older binary file, and its XML file.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", b"<?xml")
_CARD = re.compile("[JQKABD][пчбт]", re.IGNORECASE)


def find_encoding(data: bytes) -> str:
    """An encoding in which the whole file can be read."""
    if data.startswith(_WORKBOOKS):
        raise Invalid(
            Message(
                "That is a workbook, not a CSV file. In the spreadsheet, choose File, "
                "then Save as or Download, then CSV, and use that file."
            )
        )
    marked = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    encoding = marked or _unmarked_utf16(data[:4096]) or "utf-8"
    bad = _first_bad_byte(data, encoding)
    if bad is not None and encoding == "utf-8":
        encoding = _windows_encoding(data[max(0, bad - CHUNK // 8) : bad + CHUNK // 8]) or encoding
        bad = _first_bad_byte(data, encoding)
    if bad is not None:
        raise Invalid(
            Message(
                "Row %(row)s is not readable text: the file is damaged, or mixes encodings. "
                "Save it again as CSV in UTF-8.",
                row=max(data.count(end, 0, bad) for end in b"\n\r") + 1,
            )
        )
    return encoding


def open_text(data: bytes, encoding: str) -> io.TextIOWrapper:
    """The text, with every kind of line end read as one."""
    return io.TextIOWrapper(io.BytesIO(data), encoding)


def _unmarked_utf16(start: bytes) -> str | None:
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) * 8 <= len(start):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


def _first_bad_byte(data: bytes, encoding: str) -> int | None:
    decoder = codecs.getincrementaldecoder(encoding)()
    for start in range(0, len(data), CHUNK):
        try:
            decoder.decode(data[start : start + CHUNK], final=start + CHUNK >= len(data))
        except UnicodeDecodeError as error:
            return start + error.start
    return None


def _windows_encoding(sample: bytes) -> str | None:
    """None for damaged UTF-8, which a Windows encoding would turn into wrong names."""
    as_utf8 = re.findall("[^\0-\x7f]", sample.decode("utf-8", "replace"))
    if as_utf8.count("\ufffd") * 2 < len(as_utf8):
        return None
    words = set(re.findall(r"[^\W\d_]+", sample.decode("cp1251", "replace")))
    # Read as Cyrillic, a western word such as José comes out in two alphabets. So does the card Kч.
    foreign = [w for w in words if re.search("[А-яЁё]", w) and not _CARD.fullmatch(w)]
    whole = [word for word in foreign if not re.search("[A-Za-z]", word)]
    mixed = len(foreign) - len(whole)
    # No western word is three accented letters and nothing else, but à and ää occur.
    certain = any(len(set(word)) > 1 and len(word) > 2 for word in whole)
    likely = sum(len(word) > 1 for word in whole) > mixed or (
        not mixed and (whole or any(map(_CARD.fullmatch, words)))
    )
    return "cp1251" if certain or likely else "cp1252"
