"""Splits a sentence into the words that an encoder reads.

The split is independent of the host's tokenizer, so a text gives the same vectors in every
pipeline. It mends words that typesetting broke and shortens citations, which hold no verb.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

_LETTERS = r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*"
_STAR_PAGE = r"\*+\d+"
_LINE_END_HYPHEN = r"[-\u2010][ \t]*\r?\n\s*"
_BREAK = rf"[\u200b-\u200d\u2060]+|\u00ad\s*|{_STAR_PAGE}(?=[a-z])|{_LINE_END_HYPHEN}(?=[^\W\d])"
# Quotations alter words in brackets: "[h]eld", "compris[ing]".
_ALTERED = rf"(?:\[[A-Za-z]\](?=[a-z]))?{_LETTERS}(?:(?:{_BREAK}){_LETTERS})*(?:\[[a-z]{{1,4}}\])?"
_WORD = re.compile(
    rf"{_STAR_PAGE}|({_ALTERED}"
    r"|[^\w\s\u00ad\u200b-\u200d\u2060\ufeff\ufffd\ud800-\udfff\x00-\x1f])"
)
_UNBROKEN_WORD = re.compile(rf"({_LETTERS}|[-\u2010])")
_BREAKS = re.compile(rf"{_BREAK}|[][]")
_HYPHEN_BREAK = re.compile(_LINE_END_HYPHEN)
_PLAIN_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
# Over word shapes: a number, then more numbers, marks, initials and abbreviations.
_CITATION = re.compile(r"n((?:[npi.]|A(?=\.))+)[npi.]")


class Word(NamedTuple):
    """A word's clean form, and its place in the original text."""

    text: str
    start: int
    end: int


def split_words(text: str, start: int, end: int, is_known: Callable[[str], bool]) -> list[Word]:
    """The words of `text[start:end]`. `is_known` says whether a lower-case form is English."""
    words = []
    for match in _WORD.finditer(text, start, end):
        raw = match[1]
        if raw is None:
            continue
        if "\n" in raw and _is_compound(raw, is_known):
            parts = _UNBROKEN_WORD.finditer(text, *match.span())
            words += [Word(_clean(part[0]), *part.span()) for part in parts]
        else:
            words.append(
                Word(raw if raw.isascii() and raw.isalnum() else _clean(raw), *match.span())
            )
    return words


def shorten_citations(words: list[Word]) -> list[Word]:
    """Cut each run like "474 U. S. 52, 59 (1985)," down to its first and last word."""
    kept: list[Word] = []
    position = 0
    for match in _CITATION.finditer("".join([_shape(word.text) for word in words])):
        kept += words[position : match.start(1)]
        position = match.end(1)
    return kept + words[position:]


@lru_cache(maxsize=1 << 10)
def _clean(raw: str) -> str:
    return unicodedata.normalize("NFKC", _BREAKS.sub("", raw) or raw).translate(_PLAIN_QUOTES)


def _is_compound(raw: str, is_known: Callable[[str], bool]) -> bool:
    """Whether a hyphen at a line's end is a real one, as in "cross-examined"."""
    *head, tail = _HYPHEN_BREAK.split(raw)
    return bool(head) and not is_known(_clean(raw).lower()) and is_known(tail.lower())


@lru_cache(maxsize=1 << 16)
def _shape(word: str) -> str:
    if word[0].isdigit():
        return "n"
    if not word[0].isalpha():
        return "." if word == "." else "p"
    if len(word) == 1:
        return "i"
    return "A" if word.istitle() and len(word) <= 4 and word != "Held" else "w"


def overlapping(words: list[Word], start: int, end: int) -> list[int]:
    """The indices of the words that a character range touches."""
    first = bisect_right(words, start, key=lambda word: word.end)
    return list(range(first, bisect_left(words, end, key=lambda word: word.start)))
