import json
import shutil

import pyarrow.parquet
import pytest

from spacy_lecove import neighbours, read_pairs
from spacy_lecove.datasets.pairs import Pair, write_pairs

USE = {"text": "They argue it.", "start": 5, "end": 10}
GOOD = json.dumps({"a": USE, "b": USE, "label": 1})


def test_score_agrees_with_pairs(lecove, opinions, tmp_path):
    rows = lecove("pairs", opinions).rows
    for name in ("pairs.jsonl", "pairs.csv"):
        lecove("pairs", opinions, "-o", tmp_path / name)
        again = lecove("score", tmp_path / name).rows
        assert [row["id"] for row in again] == [row["id"] for row in rows]
        assert [row["score"] for row in again] == pytest.approx(
            [r["score"] for r in rows], abs=1e-5
        )


def test_score_keeps_every_field_and_finds_lemmas(lecove, tmp_path):
    records = [{"a": USE, "b": USE, "score": 7.5, "note": note} for note in (1, "x", [2])]
    lines = "\n".join(map(json.dumps, records))
    row = lecove("score", "-", input=lines).rows[0]
    assert (row["given_score"], row["note"], row["a"]["lemma"], row["similar"]) == (
        7.5,
        1,
        "argue",
        True,
    )
    lecove("score", "-", "-o", tmp_path / "out.parquet", input=lines)
    assert pyarrow.parquet.read_table(tmp_path / "out.parquet")["note"].to_pylist() == [
        "1",
        "x",
        "[2]",
    ]
    assert lecove("score", "-", input="").rows == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{oops", "not valid JSON"),
        ("[]", "expected an object"),
        (json.dumps({"a": USE, "b": USE | {"end": 99}}), "offsets 5-99"),
        (json.dumps({"a": USE, "b": USE | {"start": 5.5}}), "whole numbers"),
        (json.dumps({"a": USE, "b": USE | {"start": 6}}), "inside a word"),
        (json.dumps({"a": USE, "b": USE, "format": 2}), "upgrade"),
        (json.dumps({"a": USE, "b": USE}), 'no "label"'),
    ],
)
def test_a_bad_line_is_named(refused, tmp_path, line, cause):
    (tmp_path / "pairs.jsonl").write_text(f"{GOOD}\n\n{line}\n")
    message = refused("evaluate", tmp_path / "pairs.jsonl")
    assert "pairs.jsonl, line 3" in message
    assert cause in message


def test_numbers_and_arrays_as_other_tools_write_them(lecove):
    loose = [{"a": USE | {"start": 5.0}, "b": USE | {"end": "10"}, "label": "1"}]
    rows = lecove("score", "-", input=json.dumps(loose, indent=2)).rows
    assert rows == lecove("score", "-", input=GOOD).rows


def test_evaluate_counts_what_score_decides(lecove, root):
    arguments = root / "examples" / "pairs.csv", "--threshold", "0.97"
    rows, (metrics,) = lecove("score", *arguments).rows, lecove("evaluate", *arguments).rows
    hits = sum(row["similar"] and row["label"] for row in rows)
    assert metrics["recall"] == hits / sum(row["label"] for row in rows) < 1
    assert metrics["intervals"]["recall"][0] < metrics["recall"]


def test_adapt_learns_another_policy(lecove, refused, root, tmp_path):
    pairs = read_pairs(root / "examples" / "pairs.csv")
    broad = [Pair(p.a, p.b, {"label": int(p.relation in ("similar", "opposite"))}) for p in pairs]
    write_pairs(broad, labels := tmp_path / "labels.jsonl")
    lecove("adapt", labels, "-o", tmp_path / "mine")
    before, after = (
        lecove("evaluate", labels, *m).rows[0] for m in ([], ["--model", tmp_path / "mine"])
    )
    assert after["f1"] > before["f1"] + 0.05
    assert "not a model folder" in refused("adapt", labels, "-o", tmp_path)
    assert "too few" in refused("adapt", "-", "-o", tmp_path / "few", input=GOOD)


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("encoder/encoder.onnx", lambda data: data[:1000], "damaged"),
        ("fusion.npz", lambda data: data[::-1], "another model"),
        ("manifest.json", lambda data: data[:50], "damaged"),
        ("manifest.json", lambda data: data.replace(b'"format": 1', b'"format": 2'), "upgrade"),
    ],
)
def test_a_broken_model_folder_is_one_line(refused, other_model, tmp_path, name, damage, cause):
    path = shutil.copytree(other_model, tmp_path / "model") / name
    path.write_bytes(damage(path.read_bytes()))
    assert cause in refused("score", "-", "--model", tmp_path / "model", input=GOOD)


def test_neighbours(lecove, refused):
    lines = [
        line.split("\t")
        for line in lecove("neighbours", "Contended", "-n", "5").stdout.splitlines()
    ]
    words, scores = [word for word, _ in lines], [float(score) for _, score in lines]
    assert words == [word for word, _ in neighbours("contend", 5)]
    assert "argue" in words and "contend" not in words
    assert scores == sorted(scores, reverse=True)
    assert "lawyer" in dict(neighbours("attorneys"))
    assert neighbours("to charge") == neighbours("charge|VERB") != neighbours("a charge")
    assert "content words" in refused("neighbours", "zzxq")
