import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lecove import InputError
from spacy_lecove.pipeline import component

WORDS = "The court held argued See set aside not , . U.S. 12 \n \u00ad *3 - “ [t]he 😀".split(" ")
PROSE = st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=40).map(" ".join)


@pytest.mark.parametrize("filler", ["1 U.S. 2; " * 200, "\n" * 1000, "the long record, " * 300])
def test_a_verb_far_into_a_sentence_gets_its_own_context(nlp, filler):
    doc = nlp(f"The court, citing {filler}reversed.")
    last = doc._.verbs[-1]
    assert (doc._.verbs[0].text, last.text) == ("citing", "reversed")
    assert last._.verb_similarity(nlp("The court of appeals reversed.")._.verbs[0]) > 0.5
    assert last._.verb_similarity(doc._.verbs[0]) < 0.5


@pytest.mark.parametrize(
    ("text", "written", "lemma"),
    [
        ("The court \ufffd concluded that it was so.", "concluded", "conclude"),
        ("The court con\u00adcluded that it was so.", "con\u00adcluded", "conclude"),
        ("The court a\ufb03rmed the judgment.", "a\ufb03rmed", "affirm"),
        ("The court con-\ncluded that it was so.", "con-\ncluded", "conclude"),
        ("The court *372 concluded that it was so.", "concluded", "conclude"),
        ("The [MASK] concluded that [SEP] was so.", "concluded", "conclude"),
        ("The court 😀👩‍⚖️ concluded that it was so.", "concluded", "conclude"),
    ],
)
def test_typesetting_and_odd_characters(either, text, written, lemma):
    (verb,) = either(text)._.verbs
    assert (text[verb.start_char : verb.end_char], verb._.verb_lemma) == (written, lemma)
    assert np.isfinite(verb._.verb_vector).all()


def test_empty_texts_leave_their_batch_mates_alone(either, text, found):
    docs = list(either.pipe(["", text, " \n\t", "", text]))
    assert [found(doc) for doc in docs] == [found(either(t)) for t in ("", text, "", "", text)]
    assert found(docs[0]) == ([], [])


def test_a_sentence_of_thousands_of_verbs_gives_a_bounded_number_of_pairs(nlp_all):
    sentence = "They " + "argued it, denied it, " * 2500 + "and left. "
    doc = nlp_all(sentence * 2)
    assert len(doc._.verbs) > 9000
    assert 0 < len(doc._.verb_pairs) < 10_000


def test_one_failing_doc_affects_only_itself(make, nlp, text, found, monkeypatch):
    real, failed, fragile = component.passage_of, [], make()

    def passage_of(doc):
        if doc.text == "boom":
            raise RuntimeError("boom")
        return real(doc)

    monkeypatch.setattr(component, "passage_of", passage_of)
    fragile.set_error_handler(lambda name, pipe, docs, error: failed.extend(d.text for d in docs))
    assert [found(d) for d in fragile.pipe([text, "boom", text])] == [found(nlp(text))] * 2
    assert failed == ["boom"]


def test_any_span_can_be_compared(nlp):
    doc = nlp("The tenant has a car. The landlord owns a truck. The argument was weak.")
    assert doc[2:3]._.verb_lemma is None
    assert doc[2:3]._.verb_similarity(doc[8]) > doc[13:14]._.verb_similarity(doc[8])
    with pytest.raises(InputError, match="run it through"):
        doc[2:3]._.verb_similarity(nlp.make_doc("They argue.")[1:2])
    with pytest.raises(InputError, match="pass a Span"):
        doc[2:2]._.verb_similarity(doc[8])


@given(PROSE)
def test_any_text_gives_sound_offsets_and_symmetric_scores(nlp_all, text):
    doc = nlp_all(text)
    assert doc.text == text
    for verb in doc._.verbs:
        assert text[verb.start_char : verb.end_char] == verb.text
        assert np.linalg.norm(verb._.verb_vector) == pytest.approx(1, abs=1e-2)
    for pair in doc._.verb_pairs[:5]:
        assert pair.a.start < pair.b.start
        assert 0 <= pair.score <= 1
        assert pair.a._.verb_similarity(pair.b) == pair.b._.verb_similarity(pair.a)


@given(PROSE)
def test_any_text_survives_serialization(nlp_all, found, text):
    doc = nlp_all(text)
    assert found(nlp_all.make_doc("").from_bytes(doc.to_bytes())) == found(doc)
