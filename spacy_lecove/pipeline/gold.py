"""Labelled pairs on a Doc: span groups that hold the two verbs of each pair in turn."""

from collections.abc import Iterable
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span
from spacy.training import Example

from spacy_lecove.datasets.pairs import VOTES, Pair
from spacy_lecove.errors import InputError
from spacy_lecove.files import replacing
from spacy_lecove.pipeline.host import set_sentences, use_of

#: "dissimilar" is a bare label 0, which leaves open whether the verbs are opposites.
GROUPS = {f"verb_pairs_{relation}": relation for relation in (*VOTES, "dissimilar")}


def gold_pairs(examples: Iterable[Example]) -> list[Pair]:
    pairs = []
    for doc in (example.reference for example in examples):
        for key, relation in GROUPS.items():
            uses = [use_of(span) for span in doc.spans.get(key, [])]
            if len(uses) % 2:
                raise InputError(
                    f'doc.spans["{key}"] has {len(uses)} spans; give two for each pair'
                )
            fields = {"label": int(relation == "similar"), "votes": [relation]}
            pairs += [Pair(a, b, fields) for a, b in zip(uses[::2], uses[1::2], strict=True)]
    return pairs


def write_gold(pairs: list[Pair], path: Path) -> None:
    nlp = spacy.blank("en")
    with replacing(path) as draft:
        DocBin(docs=(gold_doc(nlp, pair) for pair in pairs)).to_disk(draft)


def gold_doc(nlp: Language, pair: Pair) -> Doc:
    """A Doc of the pair's two sentences, for a training DocBin."""
    first, second = nlp.make_doc(pair.a.text), nlp.make_doc(pair.b.text)
    doc = Doc.from_docs([first, second], attrs=["ORTH", "SPACY"])
    shift = doc[len(first)].idx
    set_sentences(doc, [(0, shift), (shift, shift + len(pair.b.text))])
    spans: list[Span] = [
        doc.char_span(use.start + offset, use.end + offset, alignment_mode="expand")  # type: ignore[misc]
        for use, offset in ((pair.a, 0), (pair.b, shift))
    ]
    doc.spans[f"verb_pairs_{pair.relation}"] = spans
    return doc
