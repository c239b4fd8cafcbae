"""The first paper's Tables 4 and 5 and Figures 1 to 3: recall and F at each threshold."""

from typing import Any

import numpy as np

from spacy_lecove.engine.evaluate import same_lemmas
from spacy_lecove.evaluation.metrics import Array, best_threshold, estimate, f1, precision_recall_f
from spacy_lecove.training.papers.cosines import Cosines
from spacy_lecove.training.project import Project
from spacy_lecove.training.results import write_columns, write_figure, write_table

TABLE_4 = (0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9)
TABLE_5 = (0.5, 0.525, 0.55, 0.6, 0.65, 0.7, 0.75)
_FINE = np.linspace(0.3, 0.98, 35)


def reproduce_tables_4_and_5(project: Project) -> None:
    every = project.pairs("test_pairs")
    chosen = np.array([project.is_like_lecove(pair) for pair in every])
    cosines, truth = Cosines(project, every), np.array([p.label == 1 for p in every])[chosen]
    same, tables = same_lemmas(every, cosines.verbs)[chosen], project.config["tables"]
    found = cosines.static([*(f"{name}_cosine" for name in tables), "llr"])
    static = {t["title"]: (found[f"{name}_cosine"][chosen] + 1) / 2 for name, t in tables.items()}
    static["Word2Vec(LLR)"] = found["llr"][chosen]
    models = {"BERT(G)": project.pretrained("bert"), "BERT(L)": str(project.made("bert", "bert"))}
    contextual = {
        f"{title} {pooling}": cosines.contextual(model)[pooling][chosen]
        for title, model in models.items()
        for pooling in ("plain", "improved")
    }
    floor = {"Model": "Same lemma", "Best F": estimate(f1, truth, same)}
    for name, group, thresholds in (("table-4", static, TABLE_4), ("table-5", contextual, TABLE_5)):
        rows = [_row(title, truth, scores, same, thresholds) for title, scores in group.items()]
        write_table(project.results / f"{name}.md", [*rows, floor])
    senses = [t["title"] for t in tables.values() if t["keys"].endswith("POS")]
    figures = {
        "word2vec": [title for title in static if title not in senses],
        "sense2vec": senses,
        "best-static": ["Word2Vec(LLR)", *senses[-2:]],
        "bert": list(contextual),
    }
    scores = static | contextual
    for name, titles in figures.items():
        curves = {title: [f1(truth, scores[title] >= t) for t in _FINE] for title in titles}
        write_figure(project.results / f"sweep-{name}.png", _FINE, curves, ("Threshold", "F"))
    ids = np.array([pair.fields.get("id", pair.place) for pair in every])[chosen]
    columns = {"id": ids, "label": truth.astype(int), "same_lemma": same.astype(int)}
    write_columns(project.results / "sweep-predictions.csv", columns | scores)


def _row(title: str, truth: Array, scores: Array, same: Array, thresholds: Any) -> dict[str, Any]:
    cells = {f"{t}: R / F": precision_recall_f(truth, scores >= t)[1:] for t in thresholds}
    called = scores >= best_threshold(truth, scores)
    return {
        "Model": title,
        **{name: f"{recall:.2f} / {f:.2f}" for name, (recall, f) in cells.items()},
        "Best F": estimate(f1, truth, called),
        "F there, different lemmas": estimate(f1, truth[~same], called[~same]),
    }
