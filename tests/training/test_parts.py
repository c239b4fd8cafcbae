import numpy as np
import pytest
import torch
from gensim.models import Word2Vec
from sense2vec import Sense2Vec

from spacy_lecove import InputError
from spacy_lecove.engine.folder import BUNDLED
from spacy_lecove.training import loop
from spacy_lecove.training.corpus import tag_corpus
from spacy_lecove.training.table_formats import load_table, save_table


@pytest.fixture(scope="module")
def trained():
    return Word2Vec([["court", "held", "café", "court"]] * 3, vector_size=4, min_count=1, workers=1)


@pytest.mark.parametrize("name", ["a.bin", "a.bin.gz", "a.txt", "a.model", "a.kv"])
def test_other_tools_tables_load(trained, tmp_path, name):
    path = str(tmp_path / name)
    if name in ("a.model", "a.kv"):
        (trained if name == "a.model" else trained.wv).save(path)
    else:
        trained.wv.save_word2vec_format(path, binary="bin" in name)
    save_table(load_table(path), tmp_path / "folder")
    table = load_table(str(tmp_path / "folder"), limit=2)
    assert table.keys == trained.wv.index_to_key[:2]
    np.testing.assert_allclose(table.vectors, trained.wv.vectors[:2], rtol=1e-5)


def test_a_file_that_is_no_table_is_refused(tmp_path):
    (tmp_path / "a.bin").write_text("plain words")
    with pytest.raises(InputError, match="not a word2vec"):
        load_table(str(tmp_path / "a.bin"))


def test_sense2vec_opens_the_bundled_table():
    table = Sense2Vec().from_disk(BUNDLED / "tables" / "sense2vec")
    assert "contend|VERB" in dict(table.most_similar("argue|VERB"))


def test_tagging_follows_a_changed_corpus(make, tmp_path):
    make("en_core_web_sm")
    for text in ("The old text.", "The courts held hearings."):
        (tmp_path / "a.txt").write_text(text)
        tag_corpus(tmp_path / "a.txt", tmp_path / "tagged", "en_core_web_sm")
    (stream,) = (tmp_path / "tagged").glob("*/sense")
    assert stream.read_text() == "the|DET court|NOUN hold|VERB hearing|NOUN\n"


def test_a_stopped_loop_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", -1)

    def train(stop=None):
        torch.manual_seed(0)
        model, steps = torch.nn.Linear(2, 1), []
        run = loop.Loop(model, torch.optim.Adam(model.parameters()), 8, tmp_path / "state", "job")
        for step in run.run("test", lambda: {"loss": model(torch.ones(2)).square().sum()}):
            steps.append(step)
            if step == stop:
                break
        return steps, model.weight.tolist()

    whole = train()[1]
    train(stop=5)
    assert train() == ([5, 6, 7, 8], whole)
