import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
import spacy
import torch
from transformers import AutoModel, AutoTokenizer
from weasel.util import load_project_config

from spacy_lecove import neighbours, read_pairs
from spacy_lecove.encoders.fast import FastEncoder
from spacy_lecove.encoders.transformer import TransformerEncoder
from spacy_lecove.tables.table import unit_rows
from spacy_lecove.training.encoder.batches import pack
from spacy_lecove.training.encoder.student import Student

WORDS = "They substantiate claims and he mirandized them .".split()


@pytest.fixture(scope="module")
def project(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(root / "project.yml", folder)
    for name in ("configs", "examples"):
        shutil.copytree(root / name, folder / name)
    return folder


@pytest.fixture(scope="module")
def demo(project, python):
    python("-m", "spacy", "project", "run", "demo", cwd=project, before=["env", "HF_HUB_OFFLINE=1"])
    return project / "work" / "demo"


@pytest.mark.parametrize("workflow", ["papers", "model"])
def test_each_step_needs_only_data_sources_and_earlier_outputs(root, workflow):
    config = load_project_config(root)
    commands, made = {command["name"]: command for command in config["commands"]}, set()
    for step in map(commands.get, config["workflows"][workflow]):
        for need in map(Path, step["deps"]):
            is_made = any(output.is_relative_to(need) for output in made)
            assert is_made or need.parts[0] == "assets" or (root / need).exists(), step["name"]
        made |= set(map(Path, step["outputs"]))


def test_the_demo_writes_every_table_and_is_skipped_the_second_time(demo, project, python):
    tables = {path.stem for path in (demo / "results").glob("*.md")}
    assert tables >= {
        "table-ii",
        "table-3",
        "table-4",
        "table-5",
        "table-7",
        "comparison",
        "ablation",
    }
    assert python("-m", "spacy", "project", "run", "demo", cwd=project).count("Skipping") == 3


@pytest.mark.parametrize("name", ["paper-model", "model"])
def test_each_resulting_model_works_in_the_components(demo, make, text, name):
    doc = make(model=str(demo / name), keep="all")(text * 3)
    assert doc._.verb_pairs and all(0 <= pair.score <= 1 for pair in doc._.verb_pairs)
    assert len(neighbours("courts", 3, demo / name)) == 3


def test_the_paper_model_gives_the_saved_predictions(demo, lecove, project):
    pairs = project / "examples" / "pairs-test.csv"
    lines = (demo / "results" / "classifier-predictions.csv").read_text().splitlines()
    saved = [float(line.rpartition(",")[2]) for line in lines[-len(read_pairs(pairs)) :]]
    rows = lecove("score", pairs, "--model", demo / "paper-model").rows
    assert [row["score"] for row in rows] == pytest.approx(saved, abs=1e-4)


def test_bert_pooling_matches_transformers(demo):
    tokenizer, model = (
        AutoTokenizer.from_pretrained(demo / "bert"),
        AutoModel.from_pretrained(demo / "bert"),
    )
    inputs = tokenizer(" ".join(WORDS), return_tensors="pt")
    with torch.no_grad():
        states = (
            torch.stack(model(**inputs, output_hidden_states=True).hidden_states[-4:])
            .mean(0)[0]
            .numpy()
        )
    pieces = inputs.tokens()
    plain, improved = (
        TransformerEncoder(str(demo / "bert"), pooling).read([WORDS, ["word"] * 700])
        for pooling in ("plain", "improved")
    )
    split = states[2 : pieces.index("claims")]
    assert len(split) > 1 and not plain[0].vector(1, "substantiate").any()
    np.testing.assert_allclose(improved[0].vector(1, "substantiate"), split.mean(0), atol=1e-4)
    np.testing.assert_allclose(
        plain[0].vector(2, "claim"), states[pieces.index("claims")], atol=1e-4
    )
    np.testing.assert_allclose(
        improved[0].vector(5, "miranda"), improved[0].words[5].vectors.mean(0)
    )
    np.testing.assert_allclose(improved[0].vector(1, pieces[2]), split[0], atol=1e-4)
    assert improved[1].vector(699, "word").any()


def test_the_int8_encoder_matches_the_tuned_one(demo):
    fast = FastEncoder(demo / "model" / "encoder")
    with torch.no_grad():
        exact = Student.load(demo / "encoder-2")(pack([fast.wordpieces.of_words(WORDS)])).numpy()
    assert (unit_rows(exact) * unit_rows(fast.read([WORDS])[0].vectors)).sum(1).min() > 0.99


def test_the_packaged_pipeline_gives_the_same_scores(
    project, python, make, other_model, text, found
):
    python(
        "-m", "spacy", "project", "run", "package", ".", "--vars.model", other_model, cwd=project
    )
    (wheel,) = (project / "work" / "packages").glob("*/dist/*.whl")
    zipfile.ZipFile(wheel).extractall(project / "installed")
    (folder,) = (project / "installed").glob("en_lecove/en_lecove-*")
    assert found(spacy.load(folder)(text)) == found(make(model=str(other_model))(text))
