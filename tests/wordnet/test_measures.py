import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lecove.engine.folder import open_model
from spacy_lecove.wordnet.hirst_st_onge import hirst_st_onge
from spacy_lecove.wordnet.measures import Taxonomy

WORDNET = open_model().lemmatizer.wordnet
VERBS = Taxonomy(WORDNET, "v")


def compare(one, other):
    return [
        float(values[0]) for values in VERBS.compare([one, other], np.array([0]), np.array([1]))
    ]


def test_wu_palmer_counts_a_virtual_root():
    # "respire" is a top synset, of depth 2, and "hyperventilate" is its child.
    assert compare("respire", "hyperventilate")[0] == pytest.approx(2 * 2 / (2 + 3))
    assert compare("buy", "purchase") == [1, 1]
    assert compare("buy", "mirandize") == [0, 0]
    assert 0 < compare("restrain", "hyperventilate")[0] < 1  # through WordNet's one cycle


@given(*[st.sampled_from(sorted(WORDNET.words("v")))] * 2)
def test_measures_are_symmetric_and_bounded(one, other):
    assert compare(one, other) == compare(other, one)
    assert all(0 <= value <= 1 for value in compare(one, other))


@pytest.mark.parametrize(
    ("one", "other", "score"),
    [
        ("car", "automobile", 16),  # one synset
        ("plaintiff", "defendant", 16),  # antonyms
        ("school", "private school", 16),  # linked, and one holds the other
        ("poodle", "dalmatian", 5),  # up and down: 8 - 2 links - 1 turn
        ("poodle", "canine", 6),  # up twice
        ("poodle", "affidavit", 0),
    ],
)
def test_hirst_st_onge(one, other, score):
    assert hirst_st_onge(WORDNET, one, [other]).tolist() == [score]
