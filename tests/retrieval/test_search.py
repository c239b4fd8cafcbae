import csv
import shutil

import pytest

from spacy_lecove import Index, InputError, search
from spacy_lecove.retrieval import segment

QUERY = "The State [contends] that the stop was lawful."


@pytest.fixture
def index(lecove, opinions, tmp_path):
    lecove("index", opinions, "-o", tmp_path / "index")
    return tmp_path / "index"


def test_hits_carry_the_models_own_score(nlp, opinions):
    hits = search(QUERY, opinions)
    query = nlp(QUERY.replace("[", "").replace("]", ""))._.verbs[0]
    verbs = [verb for path in opinions.iterdir() for verb in nlp(path.read_text())._.verbs]
    scores = sorted((query._.verb_similarity(verb) for verb in verbs), reverse=True)
    threshold = nlp.get_pipe("verb_pair_similarity").engine.threshold
    assert [hit.score for hit in hits] == pytest.approx(
        [s for s in scores if s >= threshold], abs=1e-5
    )
    assert {"argues", "asserts", "contends"} <= {hit.verb for hit in hits}
    assert {hit.year for hit in hits} == {2019, 2020, 2021, 2022}
    assert (
        search(QUERY, opinions, 2, other_lemmas=True)
        == [h for h in hits if h.lemma != "contend"][:2]
    )


def test_an_index_gives_what_the_files_give(lecove, index, opinions, tmp_path):
    assert lecove("search", QUERY, index).rows == lecove("search", QUERY, opinions).rows != []
    lecove("search", QUERY, index, "-n", "3", "-o", tmp_path / "hits.csv")
    sheet = csv.DictReader((tmp_path / "hits.csv").read_text("utf-8-sig").splitlines())
    assert [row["verb"] for row in sheet] == [hit.verb for hit in Index(index).search(QUERY, 3)]


def test_adding_neither_doubles_nor_keeps_what_changed(opinions, tmp_path, monkeypatch):
    monkeypatch.setattr(segment, "SEGMENT_VERBS", 40)
    folder, index = shutil.copytree(opinions, tmp_path / "opinions"), Index(tmp_path / "index")
    assert [index.add(folder / "state-v-doe.txt"), index.add(folder), index.add(folder)] == [
        1,
        3,
        0,
    ]
    (folder / "people-v-roe.txt").write_text("She insists that it is so.")
    (folder / "empty.txt").write_text("")
    assert (index.add(folder), len(index)) == (2, 5)
    stored, direct = Index(index.path).search(QUERY), search(QUERY, folder)
    assert {hit[1:] for hit in stored} == {hit[1:] for hit in direct}
    assert len(stored) == len(direct)


def test_another_encoder_is_refused_until_the_index_is_converted(
    lecove, refused, index, opinions, other_encoder
):
    assert "another model" in refused("search", QUERY, index, "--model", other_encoder)
    lecove("index", "-o", index, "--model", other_encoder)
    assert search(QUERY, index, model=other_encoder) == search(QUERY, opinions, model=other_encoder)


@pytest.mark.parametrize(
    ("pattern", "damage", "cause"),
    [
        ("*.faiss", lambda data: data[:99], "cut short"),
        ("*.arrow", lambda data: data[::-1], "damaged"),
        ("*.json", lambda data: data[:20], "damaged"),
        ("*.json", lambda data: data.replace(b'"format": 1', b'"format": 2'), "upgrade"),
    ],
)
def test_a_broken_index_is_one_line(refused, index, pattern, damage, cause):
    (path,) = index.glob(pattern)
    path.write_bytes(damage(path.read_bytes()))
    assert cause in refused("search", QUERY, index)


def test_an_index_may_lie_among_its_opinions(lecove, opinions, tmp_path):
    folder = shutil.copytree(opinions, tmp_path / "opinions")
    lecove("index", folder, "-o", folder / "index")
    assert "4 opinions, 0 new" in lecove("index", folder, "-o", folder / "index").stderr


def test_mistakes(refused, opinions, tmp_path):
    assert "square brackets" in refused("search", "The State contends so.", opinions)
    (tmp_path / "notes.txt").write_text("mine")
    assert "not an index" in refused("index", opinions, "-o", tmp_path)
    with pytest.raises(InputError, match="no index here"):
        Index(tmp_path / "new").search(QUERY)
