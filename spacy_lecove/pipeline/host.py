"""What a Doc's own pipeline has found, and the sentences that we add where it found none."""

import numpy as np
from spacy.attrs import IDX, ORTH, POS, SENT_START, SPACY
from spacy.symbols import ADP, ADV, PART, VERB
from spacy.tokens import Doc, Span

from spacy_lecove.datasets.pairs import Use
from spacy_lecove.engine.finder import Passage
from spacy_lecove.text.sentences import split_sentences
from spacy_lecove.text.tags import Tag, tag_of


def passage_of(doc: Doc) -> Passage:
    text = _text(doc)
    if doc.has_annotation("SENT_START"):
        sentences = [_trimmed(text, span.start_char, span.end_char) for span in doc.sents]
    else:
        sentences = split_sentences(text)
    is_tagged = all(doc.has_annotation(name, require_complete=True) for name in ("POS", "LEMMA"))
    return Passage(text, sentences, _host_tags(doc) if is_tagged else None)


def use_of(span: Span) -> Use:
    """A span within its sentence or, if it crosses a boundary, its sentences."""
    doc = span.doc
    if doc.has_annotation("SENT_START"):
        context = doc[span[0].sent.start : span[-1].sent.end]
        text, offset = context.text, context.start_char
    else:
        whole = _text(doc)
        bounds = [
            (a, b) for a, b in split_sentences(whole) if a < span.end_char and b > span.start_char
        ]
        offset, end = (bounds[0][0], bounds[-1][1]) if bounds else (0, len(whole))
        text = whole[offset:end]
    return Use(text, span.start_char - offset, span.end_char - offset)


def set_sentences(doc: Doc, sentences: list[tuple[int, int]]) -> None:
    """Give a Doc without sentences ours, so that `pair.a.sent` works on a blank pipeline."""
    if doc.has_annotation("SENT_START"):
        return
    firsts = np.searchsorted(doc.to_array(IDX).astype(np.int64), [a for a, _ in sentences[1:]])
    flags = np.full(len(doc), -1, dtype=np.int64)
    flags[0] = flags[firsts[firsts < len(doc)]] = 1
    doc.from_array([SENT_START], flags.astype(np.uint64))  # type: ignore[arg-type]


def _host_tags(doc: Doc) -> dict[int, tuple[Tag, str] | None]:
    is_parsed = doc.has_annotation("DEP")
    tags: dict[int, tuple[Tag, str] | None] = {}
    for number in np.flatnonzero(np.isin(doc.to_array(POS), [VERB, ADP, ADV, PART])).tolist():
        token = doc[number]
        if tag := tag_of(token):
            # Only a parse tells the auxiliary "do" from the verb.
            tags[token.idx] = (tag, token.lemma_) if is_parsed or token.lemma_ != "do" else None
    return tags


def _text(doc: Doc) -> str:
    """`doc.text`, several times as fast, as it makes no Tokens."""
    orths, spaces = doc.to_array([ORTH, SPACY]).T
    distinct, places = np.unique(orths, return_inverse=True)
    words = [doc.vocab.strings[orth] for orth in distinct.tolist()]
    forms = np.array([words, [f"{word} " for word in words]], dtype=object)
    return "".join(forms[spaces, places].tolist())


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    sentence = text[start:end]
    return end - len(sentence.lstrip()), start + len(sentence.rstrip())
