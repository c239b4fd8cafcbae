"""Files that the first release wrote. Every later release must open them; never regenerate them."""

import shutil
from pathlib import Path

import spacy
from spacy.tokens import DocBin

from spacy_lecove import Index, read_pairs

FIXTURES = Path(__file__).parent / "fixtures"


def test_docbin_format_1():
    (doc,) = DocBin().from_disk(FIXTURES / "docs-1.spacy").get_docs(spacy.blank("en").vocab)
    assert [verb._.verb_lemma for verb in doc._.verbs] == ["argue", "contend", "affirm", "reverse"]
    assert [pair.relation for pair in doc._.verb_pairs] == ["similar", "opposite"]
    assert doc._.verb_pairs[0].features["same_lemma"] == 0
    assert doc._.verbs[0]._.verb_vector.shape == (384,)


def test_pair_format_1():
    pairs = read_pairs(FIXTURES / "pairs-1.jsonl")
    assert [(p.a.verb, p.b.verb) for p in pairs] == [
        ("argues", "contends"),
        ("affirmed", "reverse"),
    ]


def test_index_format_1(tmp_path):
    index = Index(shutil.copytree(FIXTURES / "index-1", tmp_path / "index"))
    assert (index.add(), len(index)) == (0, 1)
    hits = index.search("She [argues] that it was so.")
    assert {(hit.verb, hit.title) for hit in hits} == {
        ("argues", "Doe v. Roe"),
        ("contends", "Doe v. Roe"),
    }
