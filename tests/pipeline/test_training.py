import pytest
import spacy
from spacy.cli.train import train
from spacy.training import Example

from spacy_lecove import read_pairs
from spacy_lecove.datasets.pairs import Pair
from spacy_lecove.pipeline.gold import gold_doc


def examples_of(nlp, pairs):
    docs = [gold_doc(nlp, pair) for pair in pairs]
    return [Example(nlp.make_doc(doc.text), doc) for doc in docs]


def test_it_overfits_saves_and_reloads(make, nlp, root, tmp_path):
    student = make()
    pairs = read_pairs(root / "examples" / "pairs.csv")
    examples = examples_of(student, [Pair(p.a, p.b, {"label": 1 - p.label}) for p in pairs])
    optimizer = student.initialize(lambda: examples)
    optimizer.learn_rate = 0.02
    assert student.evaluate(examples)["verb_pairs_f"] < 0.2
    for _ in range(150):
        student.update(examples, sgd=optimizer)
    student.to_disk(tmp_path)
    assert spacy.load(tmp_path).evaluate(examples)["verb_pairs_f"] > 0.95
    assert nlp.evaluate(examples)["verb_pairs_f"] < 0.2


def test_unlabelled_pairs_are_not_negatives(make, text, found):
    nlp = make()
    before, example = found(nlp(text)), Example(nlp.make_doc(text), nlp.make_doc(text))
    assert nlp.update([example], sgd=nlp.initialize()) == {"verb_pair_similarity": 0}
    assert found(nlp(text)) == before


@pytest.mark.parametrize("hidden", [None, [8]])
def test_spacy_train(lecove, root, tmp_path, hidden):
    data = tmp_path / "pairs.spacy"
    lecove("convert", root / "examples" / "pairs.csv", "-o", data)
    overrides = {"paths.train": str(data), "paths.dev": str(data), "training.max_steps": 100}
    overrides["training.optimizer.learn_rate"] = 0.02
    overrides["initialize.components.verb_pair_similarity.hidden"] = hidden
    train(root / "configs" / "fusion.cfg", tmp_path, overrides=overrides)
    scores = spacy.load(tmp_path / "model-best").meta["performance"]
    assert min(scores[f"verb_pairs_{name}"] for name in "prf") > 0.9
