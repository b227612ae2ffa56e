"""Reads a file's bytes as text, a part at a time, and offers other readings of a guess."""

import codecs
import io
import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import charset_normalizer

from scorekeeper.message import Message, quoted
from scorekeeper.refusals import Invalid

CHUNK = 1 << 20

# UTF-32 first: its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What spreadsheets save in, by the language of their computer. The first two are the defaults.
LEGACY = {
    "cp1252": "Windows-1252", "cp1251": "Windows-1251", "cp1250": "Windows-1250",
    "cp1253": "Windows-1253", "cp1254": "Windows-1254", "cp1255": "Windows-1255",
    "cp1256": "Windows-1256", "cp1257": "Windows-1257", "cp1258": "Windows-1258",
    "cp874": "Windows-874", "mac_roman": "Mac Roman", "mac_cyrillic": "Mac Cyrillic",
    "cp850": "DOS 850", "cp866": "DOS 866", "koi8_r": "KOI8-R", "gb18030": "GBK",
    "cp950": "Big5", "cp932": "Shift JIS", "cp949": "EUC-KR",
}  # fmt: skip
SAMPLE_BYTES = 16 * 1024
WORDS_SHOWN = 3
# Python's codecs that no file is saved in. Some are slow, or give text that cannot be stored.
_NOT_FOR_FILES = re.compile("idna|punycode|.*escape|undefined|utf-7|charmap")
_CARD = re.compile("[JQKABD][пчбт]", re.IGNORECASE)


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
    bad = _first_bad_byte(data, encoding)
    if bad is not None and encoding == "utf-8" and not chosen:
        encoding = _windows_encoding(_around(data, bad)) or encoding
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
    """What to say of an encoding that `find_encoding` picked. Only Unicode is ever sure."""
    if encoding not in LEGACY:
        return []
    warning = Message(
        "The encoding is a guess: %(name)s. If names look wrong, choose another encoding, "
        "or save the file as CSV in UTF-8.",
        name=LEGACY[encoding],
    )
    return [warning]


def readings(data: bytes) -> list[Reading]:
    """The ways to read a file that is not Unicode: the guess first, then the likeliest."""
    if _unicode_encoding(data) != "utf-8":
        return []
    bad = _first_bad_byte(data, "utf-8")
    if bad is None:
        return []
    guess = _windows_encoding(_around(data, bad))
    if not guess:
        return []
    sample = _whole_lines_from(data, bad)
    ranked = charset_normalizer.from_bytes(sample, cp_isolation=list(LEGACY))
    found: dict[str, Reading] = {}
    for encoding in (guess, *(match.encoding for match in ranked), *LEGACY):
        with suppress(UnicodeError, KeyError):
            text = sample.decode(encoding)
            found.setdefault(text, Reading(encoding, LEGACY[encoding], _commonest_words(text)))
    return list(found.values())


def _around(data: bytes, at: int) -> bytes:
    reach = CHUNK // 8
    return data[max(0, at - reach) : at + reach]


def _row_at(data: bytes, at: int) -> int:
    return max(data.count(end, 0, at) for end in b"\n\r") + 1


def _whole_lines_from(data: bytes, at: int) -> bytes:
    """A sample from the line that holds `at`. A line cut short could end in half a letter."""
    start = max(data.rfind(end, 0, at) for end in b"\n\r") + 1
    lines = data[start : start + SAMPLE_BYTES].splitlines()
    is_cut_short = len(data) > start + SAMPLE_BYTES
    return b"\n".join(lines[:-1] if is_cut_short else lines)


def _commonest_words(text: str) -> str:
    cells = Counter(cell.strip(' "') for cell in re.split("[,;\t|\n]", text) if not cell.isascii())
    return ", ".join(quoted(cell) for cell, _ in cells.most_common(WORDS_SHOWN))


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
        except UnicodeError:
            return start
    return None


def _windows_encoding(sample: bytes) -> str | None:
    """None for damaged UTF-8, which a Windows encoding would turn into wrong names."""
    if _is_mostly_utf8(sample):
        return None
    return "cp1251" if _looks_cyrillic(sample) else "cp1252"


def _is_mostly_utf8(sample: bytes) -> bool:
    beyond_ascii = re.findall("[^\0-\x7f]", sample.decode("utf-8", "replace"))
    unreadable = beyond_ascii.count("\ufffd")
    return unreadable * 2 < len(beyond_ascii)


def _looks_cyrillic(sample: bytes) -> bool:
    words = set(re.findall(r"[^\W\d_]+", sample.decode("cp1251", "replace")))
    cards = {word for word in words if _CARD.fullmatch(word)}
    # Read as Cyrillic, a western word such as José comes out in two alphabets. So does the card Kч.
    with_cyrillic = [word for word in words - cards if re.search("[А-яЁё]", word)]
    pure = [word for word in with_cyrillic if not re.search("[A-Za-z]", word)]
    mixed = len(with_cyrillic) - len(pure)
    # No western word is three accented letters and nothing else, but à and ää occur.
    if any(len(set(word)) > 1 and len(word) > 2 for word in pure):
        return True
    if not mixed:
        return bool(pure or cards)
    return sum(len(word) > 1 for word in pure) > mixed
