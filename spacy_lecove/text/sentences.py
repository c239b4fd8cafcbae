"""Sentence boundaries in legal text."""

import re

import nupunkt

# nupunkt ignores case, so "Tax." and "So." in citations make it read on past "tax." and "so."
_MISSED_END = re.compile(r"\s([a-z]{2,})\.[\"\u201d]?(\s+)(?=[A-Z][a-z]+[\s,'\u2019])")
_ABBREVIATIONS = frozenset(
    "vs cf al rel nom seq viz etc ed eds rev cert den aff app art ch cl ex mem op par pp pt reh "
    "sec sub supp tit vol id ibid ft trans".split()
)


def split_sentences(text: str) -> list[tuple[int, int]]:
    """Character ranges of the sentences, without the space around them."""
    sentences = []
    for start, end in nupunkt.sentence_spans(text):
        for found in _MISSED_END.finditer(text, start, end):
            if found[1] not in _ABBREVIATIONS:
                sentences.append((start, found.start(2)))
                start = found.end(2)
        sentences.append((start, end))
    return sentences
