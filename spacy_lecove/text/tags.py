"""The few word classes that finding verbs needs, and how a spaCy token maps to them."""

from enum import IntEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Token


class Tag(IntEnum):
    """The tag head's classes. Everything from `BASE` up is a lexical verb."""

    OTHER = 0
    PARTICLE = 1
    BASE = 2
    INFLECTED = 3


def tag_of(token: "Token") -> Tag:
    """The class of a token that a spaCy pipeline has tagged."""
    if token.pos_ == "VERB":
        return Tag.BASE if token.tag_ in ("VB", "VBP") else Tag.INFLECTED
    return Tag.PARTICLE if token.tag_ == "RP" or token.dep_ == "prt" else Tag.OTHER
