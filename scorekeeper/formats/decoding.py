"""Reads a file's bytes as text, a part at a time, and asks how if it is not Unicode."""

import codecs
import io
import re
from collections import Counter
from contextlib import suppress

import chardet

from scorekeeper.formats.questions import Question
from scorekeeper.message import Message, quoted
from scorekeeper.refusals import Invalid

CHUNK = 1 << 20
SAMPLE_BYTES = 128 * 1024
WORDS_SHOWN = 4

# UTF-32 first: its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What spreadsheets save in, by the language of their computer.
LEGACY = (
    "cp1252", "cp1251", "cp1250", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258",
    "cp874", "mac-roman", "mac-cyrillic", "cp850", "cp866", "koi8-r", "gb18030", "big5hkscs",
    "cp932", "cp949",
)  # fmt: skip
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_PICTURE_OR_PDF = (b"\x89PNG", b"\xff\xd8\xff", b"%PDF-")
# Python's codecs that no file is saved in. Some are slow, or give text that cannot be stored.
_NOT_FOR_FILES = re.compile("idna|punycode|.*escape|undefined|utf-7|charmap")


def find_encoding(data: bytes, chosen: str | None = None) -> str:
    """An encoding in which the whole file can be read: the chosen one, if there is one."""
    _check_is_text(data[:4096])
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


def encoding_question(data: bytes) -> Question | None:
    """None for Unicode. Each choice is how some of the file's names come out in an encoding."""
    _check_is_text(data[:4096])
    cells = _legacy_cells(data) if _unicode_encoding(data) == "utf-8" else []
    readings: dict[tuple[str, ...], str] = {}
    for encoding in (_detect(cells), *LEGACY) if cells else ():
        with suppress(UnicodeError):
            readings.setdefault(tuple(cell.decode(encoding) for cell in cells), encoding)
    choices = {
        encoding: ", ".join(map(quoted, words[:WORDS_SHOWN]))
        for words, encoding in readings.items()
    }
    if not choices:
        return None
    likeliest, names = next(iter(choices.items()))
    detail = Message(
        "The file does not say its encoding. The likeliest is %(encoding)s, which gives %(names)s.",
        encoding=likeliest,
        names=names,
    )
    return Question("encoding", detail, choices, about="encoding")


def open_text(data: bytes, encoding: str) -> io.TextIOWrapper:
    """The text, with every kind of line end read as one."""
    return io.TextIOWrapper(io.BytesIO(data), encoding)


def _check_is_text(start: bytes) -> None:
    """Text has next to no control characters, and a sheet in UTF-16 or UTF-32 has much ASCII."""
    if start.startswith(b"<?xml"):
        raise Invalid(
            Message(
                "That is a workbook in XML, which cannot be read. In the spreadsheet, choose "
                "Save as, then .xlsx, .ods or CSV, and use that file."
            )
        )
    wide = (start.decode(f"utf-{form}", "replace") for form in ("16-le", "16-be", "32-le", "32-be"))
    texts = [text for text in wide if len(re.findall("[ -~\n\r]", text)) * 8 > len(text)]
    texts = [text.rstrip("\0") for text in (*texts, start.decode("latin-1"))]
    is_text = any(len(_CONTROL.findall(text)) <= 1 + len(text) // 100 for text in texts)
    if not is_text or start.startswith(_PICTURE_OR_PDF):
        raise Invalid(
            Message(
                "That is a picture, a PDF or some other file that is not text. "
                "Type the hands into a spreadsheet, and use that file."
            )
        )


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
