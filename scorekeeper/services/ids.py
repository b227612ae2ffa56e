"""Ids and short codes."""

import hashlib
import secrets

# No 0/O/Q/D, 1/I/L, 2/Z, 5/S, 6/G, 8/B or U/V: a code is read across a room.
CODE_LETTERS = "ACEFHJKMNPRTWXY3479"
CODE_LENGTH = 7


def new_id() -> str:
    """Unique, but no secret. It starts with a letter, so no spreadsheet takes it for a number."""
    return secrets.choice("abcdf") + secrets.token_hex(7)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def id_from(*parts: object) -> str:
    """An id of the usual form that comes out the same at every import."""
    return "f" + hashlib.sha256("\n".join(map(str, parts)).encode()).hexdigest()[:14]
