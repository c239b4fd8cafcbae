import re

import numpy as np
import pytest
import spacy


def verb(doc, text):
    return next(span for span in doc._.verbs if span.text == text)


@pytest.mark.parametrize(
    ("marked", "relation"),
    [
        ("Jon [moved] to United States. Jon [returned] to South Korea.", "similar"),
        ("Jon [moved] to United States. Jon [returned] the balance to the customer.", "different"),
        ("Lee [argues] that counsel erred. The State [contends] otherwise.", "similar"),
        ("The court [held] that the stop was lawful. It then [held] a hearing.", "different"),
        ("The panel [affirmed] the judgment. We [reversed] the order.", "opposite"),
        ("The court [set aside] the verdict. The panel [vacated] the judgment.", "similar"),
    ],
)
def test_relations(nlp_all, marked, relation):
    pairs = nlp_all(re.sub(r"[][]", "", marked))._.verb_pairs
    (pair,) = (p for p in pairs if [p.a.text, p.b.text] == re.findall(r"\[(.*?)\]", marked))
    assert pair.relation == relation
    assert pair.similar == (relation == "similar")
    assert pair.score == pytest.approx(pair.a._.verb_similarity(pair.b), abs=1e-6)
    assert pair.features["context_cosine"] == pytest.approx(
        pair.a._.verb_vector @ pair.b._.verb_vector, abs=1e-4
    )


def test_citations_neither_hold_verbs_nor_use_up_the_window(either):
    doc = either(
        "Lee argued error. See Hill v. Lockhart, 474 U. S. 52, 59 (1985). Id., at 60. "
        "The State contends otherwise."
    )
    assert [span.text for span in doc._.verbs] == ["argued", "contends"]
    assert [(p.a.text, p.b.text) for p in doc._.verb_pairs if p.similar] == [("argued", "contends")]


def test_be_and_have_are_no_verbs_and_a_phrasal_verb_is_one(either):
    doc = either("The verdict was wrong, and the court has set aside the award. She had no lawyer.")
    assert [(span.text, span._.verb_lemma) for span in doc._.verbs] == [("set aside", "set aside")]


@pytest.mark.parametrize(
    ("text", "word", "negated"),
    [
        ("Lee could not show prejudice.", "show", True),
        ("The State failed to prove intent.", "prove", True),
        ("The State failed to prove intent.", "failed", False),
        ("He never returned to Korea.", "returned", True),
        ("She not only argued the point but won it.", "argued", False),
        ("No court has adopted that rule.", "adopted", True),
        ("The officer didn't warn him.", "warn", True),
        ("The State did not fail to prove intent.", "prove", False),
        ("Lee has demonstrated prejudice.", "demonstrated", False),
    ],
)
def test_negation(either, text, word, negated):
    assert verb(either(text), word)._.verb_negated is negated


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("He pled guilty. She pleaded guilty.", ["plead", "plead"]),
        ("The jury found that he founded the company.", ["find", "found"]),
        ("The officer Mirandized the suspect.", ["mirandize"]),
        ("THE COURT REVERSED THE JUDGMENT AND REMANDED THE CASE.", ["reverse", "remand"]),
    ],
)
def test_lemmas(nlp, text, lemmas):
    assert [span._.verb_lemma for span in nlp(text)._.verbs] == lemmas


def test_an_unknown_verb_matches_itself_and_not_others(nlp):
    doc = nlp("The officer Mirandized the suspect. A detective Mirandized him again. He paid rent.")
    assert [(p.a.text, p.b.text, p.similar) for p in doc._.verb_pairs] == [
        ("Mirandized", "Mirandized", True)
    ]


def test_settings(make, nlp, nlp_all, text):
    every = nlp_all(text)._.verb_pairs
    matches = [repr(pair) for pair in every if pair.relation != "different"]
    assert [repr(pair) for pair in nlp(text)._.verb_pairs] == matches
    assert 0 < len(make(keep="all", window=1)(text)._.verb_pairs) < len(every)
    gated = make(keep="all", min_wup=0.75)(text)._.verb_pairs
    assert 0 < len(gated) == sum(pair.features["wu_palmer"] > 0.75 for pair in every)
    lenient = make(keep="all", threshold=0.01)(text)._.verb_pairs
    assert [pair.similar for pair in lenient] == [pair.score >= 0.01 for pair in every]
    assert (
        len(make(same_sentence=True)("He argued and contended that it was so.")._.verb_pairs) == 1
    )


@pytest.mark.parametrize(
    "config", [{"window": 0}, {"threshold": 2}, {"min_wup": -1}, {"threads": 0}]
)
def test_bad_settings_are_refused(make, config):
    with pytest.raises(ValueError, match=next(iter(config))):
        make(**config)


def test_a_span_has_the_pairs_that_touch_it(nlp_all, text):
    doc = nlp_all(text)
    for sentence in doc.sents:
        inside = range(sentence.start, sentence.end)
        touching = [p for p in doc._.verb_pairs if p.a.start in inside or p.b.start in inside]
        assert sentence._.verb_pairs == touching


def test_vectors_alone_and_before_the_pairs(nlp, text, found):
    both = spacy.blank("en")
    both.add_pipe("verb_context_vectors")
    alone = both(text)
    assert found(alone) == (found(nlp(text))[0], [])
    assert np.linalg.norm(alone._.verbs[0]._.verb_vector) == pytest.approx(1, abs=1e-3)
    both.add_pipe("verb_pair_similarity")
    assert found(both(text)) == found(nlp(text))


def test_the_hosts_annotations_are_kept(make, text):
    hosted = make("en_core_web_sm")
    tokens = [
        [(t.is_sent_start, t.tag_, t.lemma_) for t in hosted(text, disable=off)]
        for off in ([], ["verb_pair_similarity"])
    ]
    assert tokens[0] == tokens[1]


@pytest.mark.parametrize("part", ["tagger", "lemmatizer", "attribute_ruler"])
@pytest.mark.filterwarnings("ignore:.*W108")
def test_a_host_without_tags_or_lemmas_gives_the_blank_pipelines_verbs(make, nlp, text, part):
    docs = make("en_core_web_sm", disable=[part])(text), nlp(text)
    hosted, blank = ([(v.start_char, v.text, v._.verb_lemma) for v in d._.verbs] for d in docs)
    assert hosted == blank


def test_a_word_that_is_also_an_abbreviation_can_end_a_sentence(nlp):
    doc = nlp(
        "Doe argues that he paid the tax. Roe contends otherwise, citing Poe ex rel. Moe too."
    )
    assert [sentence[0].text for sentence in doc.sents] == ["Doe", "Roe"]
