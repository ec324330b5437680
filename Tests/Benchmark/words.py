"""Invented text, in which each item can be told from all others."""

import hashlib

PROSE = "The second week is when the easy cases run out, and what is left has to be <i>understood</i>. "


def first_word(item: int) -> str:
    return "".join(chr(65 + byte % 26) for byte in hashlib.md5(str(item).encode()).digest()[:14])


def marker(item: int) -> str:
    """What to watch the output for. ncurses sends only what changed, so it may leave out a word's ends."""
    return first_word(item)[3:-3]
