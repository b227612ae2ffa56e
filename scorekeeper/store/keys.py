"""The secrets in invites and owner links."""

import secrets

KEY_STEM = 6


def new_key() -> str:
    """A secret of 144 random bits."""
    return secrets.token_urlsafe(18)


def key_after(old: str) -> str:
    """A new secret that starts as the old one did, so that a dead link still names its club."""
    return old[:KEY_STEM] + new_key()
