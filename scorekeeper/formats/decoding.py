"""Reads a file's bytes as text, a part at a time, and offers other readings of a guess."""

import codecs
import io
import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import chardet

from scorekeeper.message import Message, quoted
from scorekeeper.refusals import Invalid

CHUNK = 1 << 20
SAMPLE_BYTES = 128 * 1024
WORDS_SHOWN = 3

# UTF-32 first: its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What spreadsheets save in, by the language of their computer.
LEGACY = {
    "cp1252": "Windows-1252", "cp1251": "Windows-1251", "cp1250": "Windows-1250",
    "cp1253": "Windows-1253", "cp1254": "Windows-1254", "cp1255": "Windows-1255",
    "cp1256": "Windows-1256", "cp1257": "Windows-1257", "cp1258": "Windows-1258",
    "cp874": "Windows-874", "mac-roman": "Mac Roman", "mac-cyrillic": "Mac Cyrillic",
    "cp850": "DOS 850", "cp866": "DOS 866", "koi8-r": "KOI8-R", "gb18030": "GBK",
    "big5hkscs": "Big5", "cp932": "Shift JIS", "cp949": "EUC-KR",
}  # fmt: skip
# Python's codecs that no file is saved in. Some are slow, or give text that cannot be stored.
_NOT_FOR_FILES = re.compile("idna|punycode|.*escape|undefined|utf-7|charmap")


class Reading(NamedTuple):
    """An encoding, its usual name, and how some of a file's names come out in it."""

    encoding: str
    name: str
    words: str


def find_encoding(data: bytes, chosen: str | None = None) -> str:
    """An encoding in which the whole file can be read: the chosen one, if there is one."""
    if data.startswith(b"<?xml"):
        raise Invalid(
            Message(
                "That is a workbook in XML, which cannot be read. In the spreadsheet, choose "
                "Save as, then .xlsx, .ods or CSV, and use that file."
            )
        )
    encoding = _checked(chosen) if chosen else _unicode_encoding(data)
    if encoding == "utf-8" and (cells := _legacy_cells(data)):
        encoding = _detect(cells)
    bad = _first_bad_byte(data, encoding)
    if bad is not None:
        raise Invalid(
            Message(
                "Row %(row)s is not readable text: the file is damaged, has another encoding, "
                "or mixes encodings. Choose its encoding, or save it again as CSV in UTF-8.",
                row=_row_at(data, bad),
            )
        )
    return encoding


def guess_warning(encoding: str) -> list[Message]:
    """The warning for an encoding that `find_encoding` guessed; none for Unicode."""
    if encoding not in LEGACY:
        return []
    warning = Message(
        "The encoding is a guess: %(name)s. If names look wrong, choose another encoding, "
        "or save the file as CSV in UTF-8.",
        name=LEGACY[encoding],
    )
    return [warning]


def readings(data: bytes) -> list[Reading]:
    """The different ways to read a file that is not Unicode, with the guess first."""
    cells = _legacy_cells(data) if _unicode_encoding(data) == "utf-8" else []
    if not cells:
        return []
    found: dict[tuple[str, ...], Reading] = {}
    for encoding in (_detect(cells), *LEGACY):
        with suppress(UnicodeError):
            words = tuple(cell.decode(encoding) for cell in cells)
            shown = ", ".join(quoted(word) for word in words[:WORDS_SHOWN])
            found.setdefault(words, Reading(encoding, LEGACY[encoding], shown))
    return list(found.values())


def open_text(data: bytes, encoding: str) -> io.TextIOWrapper:
    """The text, with every kind of line end read as one."""
    return io.TextIOWrapper(io.BytesIO(data), encoding)


def _detect(cells: list[bytes]) -> str:
    """chardet's guess. Given whole rows, it would judge the cards, and take Jürgen for Chinese."""
    sample = b"".join(cell + b" " for cell in cells)
    found = chardet.detect(sample, include_encodings=LEGACY, compat_names=False)
    return found["encoding"] if found["encoding"] in LEGACY else "cp1252"


def _legacy_cells(data: bytes) -> list[bytes]:
    """A sample of the cells beyond ASCII, commonest first. Empty for UTF-8, also if damaged."""
    bad = _first_bad_byte(data, "utf-8")
    if bad is None:
        return []
    sample = data[max(0, bad - SAMPLE_BYTES) : bad + SAMPLE_BYTES]
    # Any other encoding would garble all the names of a UTF-8 file for the sake of one byte.
    if _is_mostly_utf8(sample):
        return []
    cells = re.split(rb"[,;\t\r\n]", sample)
    if len(data) > bad + SAMPLE_BYTES:
        cells.pop()  # It may end in half a letter.
    counted = Counter(cell.strip(b' "') for cell in cells if not cell.isascii())
    return [cell for cell, _ in counted.most_common()]


def _row_at(data: bytes, at: int) -> int:
    return max(data.count(end, 0, at) for end in b"\n\r") + 1


def _checked(encoding: str) -> str:
    with suppress(LookupError, ValueError):
        name = codecs.lookup(encoding).name
        if not _NOT_FOR_FILES.fullmatch(name):
            open_text(b"", name)  # It refuses a codec that is not for text.
            return "utf-8-sig" if name == "utf-8" else name
    raise Invalid(
        Message("“%(typed)s” is not an encoding such as utf-8 or cp1250.", typed=quoted(encoding))
    )


def _unicode_encoding(data: bytes) -> str:
    marked = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    return marked or _unmarked_utf16(data[:4096]) or "utf-8"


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
        except UnicodeError:
            return start
    return None


def _is_mostly_utf8(sample: bytes) -> bool:
    beyond_ascii = re.findall("[^\0-\x7f]", sample.decode("utf-8", "replace"))
    unreadable = beyond_ascii.count("\ufffd")
    return unreadable * 2 < len(beyond_ascii)
