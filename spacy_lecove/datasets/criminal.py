"""Tells criminal cases from others, for corpora that carry no such field."""

import re

_TERMS = re.compile(
    r"\b(?:convict(?:ed|ions?)|sentenc(?:ed|ing)|indict(?:ed|ment)|prosecut(?:or|ion)|guilty"
    r"|felony|acquitt(?:ed|al)|habeas|imprisonment|arrest(?:ed)?)\b"
)
_CHARACTERS_PER_TERM = 1200
_LEAST_KINDS = 3


def is_criminal(text: str) -> bool:
    """Whether several terms of criminal procedure occur, about once in 200 words or more."""
    found = _TERMS.findall(text)
    return len(set(found)) >= _LEAST_KINDS and len(found) * _CHARACTERS_PER_TERM >= len(text)
