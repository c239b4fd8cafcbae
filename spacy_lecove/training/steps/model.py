"""Steps that build the bundled model."""

import random
import shutil
from pathlib import Path

from spacy_lecove.engine.finder import Finder
from spacy_lecove.engine.folder import open_model
from spacy_lecove.engine.manifest import Manifest, fingerprint
from spacy_lecove.errors import InputError
from spacy_lecove.files import replacing
from spacy_lecove.fusion.precedents import Precedents
from spacy_lecove.text.words import shorten_citations, split_words
from spacy_lecove.training.fusion import fit_fusion, gather
from spacy_lecove.training.project import Project

CALIBRATION_SENTENCES = 800


def encoder(project: Project, stage: str = "") -> None:
    """Tune one stage, starting from the one before it."""
    from spacy_lecove.training.encoder.senses import Senses, read_senses
    from spacy_lecove.training.encoder.stage import gather_sentences, running_text
    from spacy_lecove.training.encoder.tune import Tuning, tune_encoder

    if stage not in (stages := list(project.config["encoder"])):
        raise InputError(
            f"no stage is called {stage!r}; use encoder:N with one of {', '.join(stages)}"
        )
    settings, paths, number = (
        project.config["encoder"][stage],
        project.config["paths"],
        stages.index(stage),
    )
    start = _tuned(project, stages[number - 1]) if number else project.pretrained("encoder")
    pairs, senses = project.labels(settings["labels"]), Senses([], [])
    if paths["nltk_data"]:
        coinco = project.path("coinco") if paths["coinco"] else None
        senses = read_senses(project.path("nltk_data"), coinco, project.lemmatizer)
    texts = running_text(project.path("opinions"), pairs, settings["running_sentences"])
    cache = project.work / f"tags-{fingerprint(paths['teacher'])}.msgpack"
    sentences = gather_sentences(texts, pairs, senses, paths["teacher"], project.lemmatizer, cache)
    tuning, output = Tuning(**settings["tuning"]), project.work / f"encoder-{stage}"
    tune_encoder(str(start), pairs, senses, sentences, tuning, output)


def export(project: Project) -> None:
    """The last stage in int8, and how its training labelled each pair of lemmas."""
    from spacy_lecove.training.encoder.export import export_encoder

    stage, settings = list(project.config["encoder"].items())[-1]
    pairs, is_known = project.labels(settings["labels"]), project.lemmatizer.is_known
    uses = list(dict.fromkeys(use for pair in pairs for use in (pair.a, pair.b)))
    texts = [use.text for use in random.Random(0).choices(uses, k=CALIBRATION_SENTENCES)]
    sentences = [shorten_citations(split_words(text, 0, len(text), is_known)) for text in texts]
    with replacing(project.work / "exported") as draft:
        words = [[word.text for word in sentence] for sentence in sentences]
        export_encoder(_tuned(project, stage), words, draft / "encoder")
        shutil.copyfile(project.work / "wordnet.npz", draft / "wordnet.npz")
        Manifest("exported", [], [], []).write(draft)
        verbs = Finder(open_model(draft)).mark(uses).items
        lemmas = {use: verb.lemma for use, verb in zip(uses, verbs, strict=True)}
        judged = ((lemmas[pair.a], lemmas[pair.b], pair.relation) for pair in pairs)
        Precedents.count(judged).to_disk(draft / "precedents.npz")


def neighbours(project: Project) -> None:
    from spacy_lecove.training.neighbours import build_thesaurus

    build_thesaurus(project)


def assemble(project: Project) -> None:
    """Join the parts, fit the fusion network, and write `model`."""
    settings, words = project.config["fusion"], project.made("words", "neighbours")
    with replacing(project.work / "model") as draft:
        shutil.copytree(project.made("exported", "export"), draft)
        shutil.copytree(words, draft, dirs_exist_ok=True)
        manifest = Manifest(
            project.config["model"]["name"],
            settings["features"],
            settings["hidden"],
            ["similar", "opposite"],
            settings["threshold"],
            tables={"sense2vec": "lemma|POS"},
            licences=project.config["model"]["licences"],
        )
        manifest.write(draft)
        model = open_model(draft)
        fit_fusion(model, gather(model, project.labels(settings["labels"])), settings).save(draft)


def bundle(project: Project, folder: str = "spacy_lecove/model") -> None:
    """Make `model` the package's own."""
    from spacy_lecove.engine.scorer import Scorer

    Scorer.open(project.made("model", "assemble")).save(Path(folder))


def _tuned(project: Project, stage: str) -> Path:
    return project.made(f"encoder-{stage}", f"encoder:{stage}")
