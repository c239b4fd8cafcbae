"""Steps that measure the bundled model: beside its baselines, and with features taken away."""

from pathlib import Path
from typing import Any

import numpy as np

from spacy_lecove.datasets.pairs import Pair
from spacy_lecove.datasets.reading import read_pairs
from spacy_lecove.engine.evaluate import same_lemmas
from spacy_lecove.engine.scorer import OPPOSITE, SIMILAR, Scorer
from spacy_lecove.evaluation.metrics import Array, best_threshold
from spacy_lecove.evaluation.summary import summarize
from spacy_lecove.fusion.network import sigmoid
from spacy_lecove.training.fusion import fit_fusion, gather
from spacy_lecove.training.papers.classifier import paper_features
from spacy_lecove.training.papers.cosines import Cosines
from spacy_lecove.training.project import Project
from spacy_lecove.training.results import write_table
from spacy_lecove.training.table_formats import load_table

_LEGAL = ["f1", "f1_nearby", "f1_different_lemmas", "accuracy_polysemy", "opposites_called_similar"]
_LEGAL += ["f1_opposite", "calibration_error_nearby"]


def compare(project: Project) -> None:
    """A cosine has no threshold of its own, so it gets the best one for the test pairs."""
    settings, rows = project.config["compare"], dict[str, dict[str, Any]]()
    files = {"": project.path("test_pairs")} | {
        k: Path(v) for k, v in settings["by_people"].items()
    }
    for name, path in files.items():
        pairs = read_pairs(path)
        cosines = Cosines(project, pairs)
        same, truth = same_lemmas(pairs, cosines.verbs), np.array([p.label == 1 for p in pairs])
        for title, (scores, relations) in _systems(project, pairs, cosines).items():
            is_cosine = relations is None
            if relations is None:
                relations = SIMILAR * (scores >= best_threshold(truth, scores))
            found = summarize(pairs, scores, relations == SIMILAR, relations == OPPOSITE, same)
            measures = [key for key in ("auc", "spearman") if key in found] if name else _LEGAL
            measures = [m for m in measures if m in found and not (is_cosine and m in _LEGAL[-2:])]
            row = rows.setdefault(title, {"Model": title})
            row |= {f"{name} {measure}".strip(): found[measure] for measure in measures}
    write_table(project.results / "comparison.md", list(rows.values()))


def ablate(project: Project) -> None:
    """Refit the fusion without each group of features, and measure on the validation labels."""
    settings, model = project.config["fusion"], Scorer.open(project.made("model", "assemble")).model
    training, (pairs, features) = (
        gather(model, project.labels(settings[name])) for name in ("labels", "validation")
    )
    # Pairs drawn by score are left out, so that the figures compare with the test pairs'.
    plain = np.array([pair.weight == 1 for pair in pairs])
    pairs, features = [pair for pair in pairs if pair.weight == 1], features[plain]
    same, every = features[:, settings["features"].index("same_head")] > 0, settings["features"]
    variants = {"All features": every, "Context cosine alone": ["context_cosine"]}
    for title, group in project.config["ablation"].items():
        variants[f"Without {title.replace('_', ' ')}"] = [
            name for name in every if name not in group
        ]
    rows = []
    for title, names in variants.items():
        scores, relations = fit_fusion(model, training, settings | {"features": names}).decide(
            features
        )
        found = summarize(pairs, scores, relations == SIMILAR, relations == OPPOSITE, same)
        rows.append({"Fusion": title} | {name: found[name] for name in _LEGAL if name in found})
    write_table(project.results / "ablation.md", rows)


def _systems(
    project: Project, pairs: list[Pair], cosines: Cosines
) -> dict[str, tuple[Array, Array | None]]:
    """Each system's scores and, if it makes decisions itself, its relations."""
    ours = Scorer.open(project.made("model", "assemble")).score_given(pairs)[1]
    paper = Scorer.open(project.made("paper-model", "classifier"))
    chances = sigmoid(paper.network.predict(paper_features(project, cosines)))[:, 0]
    systems: dict[str, tuple[Array, Array | None]] = {
        "Bundled model": (ours.score, ours.relation),
        "The paper's classifier": (chances, SIMILAR * (chances >= paper.threshold)),
    }
    for name in (project.pretrained("bert"), project.pretrained("encoder")):
        systems[f"{Path(name).name} cosine"] = cosines.contextual(name)["improved"], None
    for name in project.config["compare"]["pipelines"]:
        table = load_table(name)
        units = table.units_at([table.find(verb.form, "form") for verb in cosines.verbs.items])
        systems[f"{name} cosine"] = (units[::2] * units[1::2]).sum(1), None
    return systems | {"Same lemma": (1.0 * same_lemmas(pairs, cosines.verbs), None)}
