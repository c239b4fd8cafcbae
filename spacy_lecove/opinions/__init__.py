"""Reads opinions in the forms that people have them."""

from spacy_lecove.opinions.opinion import Opinion
from spacy_lecove.opinions.sources import read_opinions

__all__ = ["Opinion", "read_opinions"]
