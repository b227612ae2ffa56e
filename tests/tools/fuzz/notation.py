"""Fuzzes the notation reader with atheris:

    python -m tests.tools.fuzz.notation -max_total_time=600 -timeout=1

Any text must be refused with a printable message, or be read as cards that read the same
when written out again.
"""

import sys

import atheris

with atheris.instrument_imports():
    from scorekeeper.game.cards import cards_by_code
    from scorekeeper.game.notation import read_cards
    from scorekeeper.refusals import Unreadable

# Random bytes seldom spell these, so every other input is put together from them.
PIECES = [
    *"2 7 10 1 0 15 16 j q k a t b d s h c в д к т а п ч б ace ten of hearts пик дама".split(),  # noqa: SIM905
    *("joker", "джокер"),
    *"♠♥♦♣♡❤🂷🂬🂠🃏🂿=:(),; \t\n\0\x1b\x1c\ufe0f\u202e\u200b\ud800٣⁰ßſİ\u212a%",
]


def read(data):
    if data[:1] < b"\x80":
        typed = "".join(PIECES[byte % len(PIECES)] for byte in data[1:])
    else:
        typed = data[1:].decode(errors="surrogateescape")
    try:
        cards = read_cards(typed)
    except Unreadable as refusal:
        said = str(refusal.message)
        assert said.isprintable() and len(said) < 400, ascii((typed, said))
        return
    assert all(cards_by_code()[str(card)] == card for card in cards), ascii(typed)
    assert len(cards) > 20 or read_cards(" ".join(map(str, cards))) == cards, ascii(typed)
    # The leading semicolon goes round the short cut for cards in the written form.
    assert len(typed) >= 200 or read_cards(f";{typed}") == cards, ascii(typed)


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
