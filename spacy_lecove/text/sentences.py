"""Sentence boundaries in legal text."""

import nupunkt


def split_sentences(text: str) -> list[tuple[int, int]]:
    """Character ranges of the sentences, without the space around them."""
    return list(nupunkt.sentence_spans(text))
