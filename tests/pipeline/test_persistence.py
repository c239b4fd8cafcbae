import json
import pickle
import shutil

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_lecove import InputError


def through_docbin(doc):
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    return next(DocBin().from_bytes(data).get_docs(spacy.blank("en").vocab))


def through_json(doc):
    names = ["lecove_run", "lecove_verb", "lecove_pairs"]
    return Doc(doc.vocab).from_json(json.loads(json.dumps(doc.to_json(underscore=names))))


@pytest.mark.parametrize(
    "copy", [through_docbin, through_json, Doc.copy, lambda doc: pickle.loads(pickle.dumps(doc))]
)
def test_a_doc_survives(nlp, text, found, copy):
    doc = nlp(text)
    again, pair = copy(doc), doc._.verb_pairs[0]
    assert found(again) == found(doc)
    score = again._.verb_pairs[0].a._.verb_similarity(pair.b)
    assert score == pytest.approx(pair.score, abs=1e-6)


def test_plain_to_json_works(nlp, text):
    assert json.loads(json.dumps(nlp(text).to_json()))["text"] == text


def test_from_docs(nlp, texts, found):
    docs = [nlp(text) for text in texts[:2]]
    first, second = map(found, docs)
    assert found(Doc.from_docs(docs)) == (first[0] + second[0], first[1] + second[1])


def test_retokenizing(nlp, text, found):
    doc = nlp(text)
    before = found(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:3])
        word = next(token for token in doc if token.text == "burglary")
        retokenizer.split(word, ["burg", "lary"], heads=[(word, 1), word.head])
    assert found(doc) == before


def test_a_verb_merged_into_a_larger_token_is_gone_with_its_pairs(nlp):
    doc = nlp("Lee argues that it is so. The State contends otherwise.")
    assert len(doc._.verb_pairs) == 1
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:3])
    assert ([verb.text for verb in doc._.verbs], doc._.verb_pairs) == (["contends"], [])


def test_merge_entities_after_us(make, text, found):
    nlp = make("en_core_web_sm")
    before = nlp(text)
    nlp.add_pipe("merge_entities")
    assert len(after := nlp(text)) < len(before)
    assert found(after) == found(before)


def test_as_doc_keeps_only_the_pairs_inside(nlp_all, text, found):
    doc = nlp_all(text)
    sentences = list(doc.sents)
    for first, last in zip(sentences, sentences[1:], strict=False):
        span = doc[first.start : last.end]
        inside = [p for p in span._.verb_pairs if span.start <= p.a.start and p.b.end <= span.end]
        part = span.as_doc(copy_user_data=True)
        assert found(part)[0] == found(span)[0]
        assert list(map(repr, part._.verb_pairs)) == list(map(repr, inside))


def test_a_saved_pipeline_loads_in_a_new_process_without_its_model_folder(
    make, other_model, text, python, tmp_path
):
    shutil.copytree(other_model, tmp_path / "model")
    nlp = make(model=str(tmp_path / "model"), window=1)
    nlp.to_disk(tmp_path / "saved")
    expected = [pair.score for pair in nlp(text)._.verb_pairs]
    shutil.rmtree(tmp_path / "model")
    code = "import spacy, sys; doc = spacy.load(sys.argv[1])(sys.argv[2]); "
    code += "print([pair.score for pair in doc._.verb_pairs])"
    assert json.loads(python("-c", code, tmp_path / "saved", text)) == expected != []


def test_pickle_and_bytes(make, other_model, text, found):
    nlp = make(model=str(other_model))
    assert found(pickle.loads(pickle.dumps(nlp))(text)) == found(nlp(text))
    assert found(make().from_bytes(nlp.to_bytes())(text)) == found(nlp(text))


def test_settings_can_be_overridden_at_load(make, nlp, other_model, text, found, tmp_path):
    nlp.to_disk(tmp_path)
    for config in ({"keep": "all", "threshold": 0.01}, {"model": str(other_model)}):
        loaded = spacy.load(tmp_path, config={"components": {"verb_pair_similarity": config}})
        assert found(loaded(text)) == found(make(**config)(text)) != found(nlp(text))


def test_a_doc_processed_twice_has_the_last_pipelines_results(
    make, nlp, nlp_all, other_encoder, text, found
):
    other = make(model=str(other_encoder))
    assert found(nlp(nlp_all(text))) == found(nlp(text))
    assert found(other(nlp(text))) == found(other(text)) != found(nlp(text))


def test_models_are_never_mixed(make, nlp, other_encoder, text, found):
    other = make(model=str(other_encoder))
    with pytest.raises(InputError, match="different models"):
        nlp(text)._.verbs[0]._.verb_similarity(other(text)._.verbs[0])
    other.add_pipe("verb_context_vectors", first=True)
    assert found(other(text)) == found(make(model=str(other_encoder))(text))
