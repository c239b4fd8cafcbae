"""The first paper's classifier: Table 6's split, the network, Table 7 and a model folder."""

import random
import shutil
from typing import Any

import numpy as np

from spacy_lecove.datasets.pairs import Pair
from spacy_lecove.engine.evaluate import same_lemmas
from spacy_lecove.engine.folder import BUNDLED
from spacy_lecove.engine.manifest import FUSION, Manifest
from spacy_lecove.errors import InputError
from spacy_lecove.evaluation.metrics import best_threshold, estimate, f1, precision_recall_f
from spacy_lecove.files import replacing
from spacy_lecove.fusion.fit import Fitting, fit_network, targets_of
from spacy_lecove.fusion.network import Network, build_network, dump_network, seed_weights, sigmoid
from spacy_lecove.training.papers.cosines import Cosines
from spacy_lecove.training.project import Project
from spacy_lecove.training.results import write_columns, write_figure, write_table

_KINDS = ("similar pairs of different lemmas", "similar pairs of one lemma", "dissimilar pairs")
_LEAST_RECALL = 0.6
_NETWORK, _FLOOR = "Neural network", "Same lemma"


def reproduce_table_7(project: Project) -> None:
    settings = project.config["classifier"]
    drawn, parts = _draw_split(project)
    used = {(pair.a, pair.b) for pair, part in zip(drawn, parts, strict=True) if part != "test"}
    tests = project.pairs("test_pairs")
    is_fresh = [project.is_like_lecove(p) and (p.a, p.b) not in used for p in tests]
    pairs, part = drawn + tests, np.array(parts + ["held out" if x else "" for x in is_fresh])
    sets = [Cosines(project, drawn), Cosines(project, tests)]
    features = np.vstack([paper_features(project, cosines) for cosines in sets])
    same = np.concatenate([same_lemmas(drawn, sets[0].verbs), same_lemmas(tests, sets[1].verbs)])
    truth = np.array([pair.label == 1 for pair in pairs])
    train, test, held = (part == name for name in ("train", "test", "held out"))

    network = seed_weights(build_network(features.shape[1], settings["hidden"], 1), 0)
    fit_network(
        network, features[train], targets_of(pairs, 1)[train], Fitting(**settings["fitting"])
    )
    scores = dict(zip(settings["features"], features.T, strict=True))
    scores |= {_FLOOR: same.astype("f4"), _NETWORK: sigmoid(network.predict(features))[:, 0]}

    rows, seen, honest = [], train | (part == "validation"), {}
    for name, values in scores.items():
        peeked = best_threshold(truth[test], values[test], _LEAST_RECALL)
        honest[name] = best_threshold(truth[seen], values[seen])
        if name == _FLOOR:
            peeked = honest[name] = 0.5
        precision, recall, _ = precision_recall_f(truth[test], values[test] >= peeked)
        called = values >= honest[name]
        rows.append(
            {"Model": name, "Threshold": peeked, "P": precision, "R": recall}
            | {"F, threshold from test": estimate(f1, truth[test], values[test] >= peeked)}
            | {"F, honest threshold": estimate(f1, truth[test], called[test])}
            | {"F, held out": estimate(f1, truth[held], called[held])}
            | {
                "Held out, different lemmas": estimate(
                    f1, truth[held & ~same], called[held & ~same]
                )
            }
        )
    write_table(project.results / "table-7.md", rows)
    fine = np.linspace(0, 0.98, 50)
    curves = {name: [f1(truth[test], v[test] >= t) for t in fine] for name, v in scores.items()}
    write_figure(project.results / "table-7.png", fine, curves, ("Threshold", "F"))
    columns = {"id": [p.fields.get("id", p.place) for p in pairs], "part": part, "label": 1 * truth}
    write_columns(project.results / "classifier-predictions.csv", columns | scores)
    _save(project, network, honest[_NETWORK])


def _draw_split(project: Project) -> tuple[list[Pair], list[str]]:
    """Table 6: each part takes a set number of each of the three kinds of pair."""
    pairs = [pair for pair in project.pairs("train_pairs") if project.is_like_lecove(pair)]
    random.Random(0).shuffle(pairs)
    same = same_lemmas(pairs, Cosines(project, pairs).verbs)
    kinds = [int(is_same) if pair.label else 2 for pair, is_same in zip(pairs, same, strict=True)]
    split, drawn, parts = project.config["classifier"]["split"], list[Pair](), list[str]()
    for kind, name in enumerate(_KINDS):
        pool = [pair for pair, own in zip(pairs, kinds, strict=True) if own == kind]
        wanted = [part for part, counts in split.items() for _ in range(counts[kind])]
        if len(pool) < len(wanted):
            raise InputError(
                f"{project.path('train_pairs')}: has {len(pool)} {name}, and the split needs "
                f"{len(wanted)}; lower classifier.split"
            )
        drawn, parts = drawn + pool[: len(wanted)], parts + wanted
    return drawn, parts


def paper_features(project: Project, cosines: Cosines) -> Any:
    names, pooling = (project.config["classifier"][key] for key in ("features", "pooling"))
    found = cosines.static([name for name in names if name != "context_cosine"])
    found["context_cosine"] = cosines.contextual(str(project.made("bert", "bert")))[pooling]
    return np.column_stack([found[name] for name in names])


def _save(project: Project, network: Network, threshold: float) -> None:
    """The bundled encoder comes along to find the verbs on a pipeline that has no tagger."""
    settings = project.config["classifier"]
    tables = project.table_kinds(settings["features"])
    with replacing(project.work / "paper-model") as draft:
        shutil.copytree(BUNDLED / "encoder", draft / "encoder")
        for name in ("bert", *(f"tables/{table}" for table in tables)):
            shutil.copytree(project.work / name, draft / name)
        for name in ("wordnet.npz", *(["reranker.npz"] if "llr" in settings["features"] else [])):
            shutil.copyfile(project.work / name, draft / name)
        (draft / FUSION).write_bytes(dump_network(network))
        shape = settings["features"], settings["hidden"], ["similar"]
        Manifest("paper", *shape, threshold, "bert", settings["pooling"], tables).write(draft)
