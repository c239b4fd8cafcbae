"""The second paper: the re-ranker, Table II and its figure."""

import numpy as np
from tqdm import tqdm

from spacy_lecove.evaluation.metrics import estimate
from spacy_lecove.evaluation.ranking import precision_and_recall
from spacy_lecove.fusion.network import dump_network
from spacy_lecove.tables.rerank import Lexicon, value_matrix
from spacy_lecove.tables.table import Table
from spacy_lecove.training.project import Project
from spacy_lecove.training.ranker import Query, cross_validate, fit_ranker, read_concepts
from spacy_lecove.training.results import write_figure, write_table

CUTS = (20, 50, 100, 200)


def reproduce_table_ii(project: Project) -> None:
    settings, concepts = project.config["rerank"], read_concepts(project.path("concepts"))
    rankings = {}
    for name in settings["tables"]:
        table, described = project.table(name), project.config["tables"][name]
        rankings[described["title"]] = [
            _nearest(table, w, described["keys"], max(CUTS)) for w in concepts
        ]
    table, lexicon, queries = project.table("ll"), Lexicon(project.lemmatizer.wordnet), []
    for word, golden in tqdm(concepts.items(), "Value matrices"):
        others = _nearest(table, word, "lemma", settings["candidates"])
        queries.append(Query(others, value_matrix(table, lexicon, word, others), golden))
    rankings["Word2Vec(LLS)"] = cross_validate(queries, settings)
    (project.work / "reranker.npz").write_bytes(dump_network(fit_ranker(queries, settings)))
    report_rankings(project, "table-ii", list(concepts.values()), rankings)


def report_rankings(
    project: Project, name: str, goldens: list[list[str]], rankings: dict[str, list[list[str]]]
) -> None:
    rows, curves = [], {}
    for title, lists in rankings.items():
        found = {
            k: np.array(
                [precision_and_recall(g, r[:k]) for g, r in zip(goldens, lists, strict=True)]
            )
            for k in CUTS
        }
        means = {k: values.mean(0) for k, values in found.items()}
        curves[title] = [2 * p * r / max(p + r, 1e-9) for p, r in means.values()]
        cells = {
            f"k={k}: P / R / F1": f"{p:.2f} / {r:.2f} / {f:.2f}"
            for (k, (p, r)), f in zip(means.items(), curves[title], strict=True)
        }
        rows.append({"Model": title, **cells, "Recall at 20": estimate(np.mean, found[20][:, 1])})
    write_table(project.results / f"{name}.md", rows)
    write_figure(project.results / f"{name}.png", CUTS, curves, ("k", "F1"))


def _nearest(table: Table, word: str, kind: str, count: int) -> list[str]:
    rows = (table.find(word, kind, pos) for pos in ("NOUN", "VERB", "ADJ"))  # type: ignore[arg-type]
    row = min((row for row in rows if row >= 0), default=None)
    return [] if row is None else [table.keys[n].split("|")[0] for n in table.nearest(row, count)]
