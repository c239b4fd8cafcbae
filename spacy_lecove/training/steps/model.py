"""Steps that build the bundled model."""

import random
import shutil
from pathlib import Path

from spacy_lecove.engine.folder import open_model
from spacy_lecove.engine.manifest import Manifest
from spacy_lecove.engine.scorer import Scorer
from spacy_lecove.errors import InputError
from spacy_lecove.files import replacing
from spacy_lecove.fingerprints import fingerprint
from spacy_lecove.fusion.precedents import Precedents
from spacy_lecove.training.encoder.sentences import Sentence, running_text, tag_sentences
from spacy_lecove.training.fusion import fit_fusion, gather
from spacy_lecove.training.project import Project

CALIBRATION_SENTENCES = 800


def encoder(project: Project, stage: str = "") -> None:
    """Tune one stage, starting from the one before it."""
    from spacy_lecove.training.encoder.senses import Senses, read_senses
    from spacy_lecove.training.encoder.tune import Tuning, tune_encoder

    if stage not in (stages := list(project.config["encoder"])):
        raise InputError(
            f"no stage is called {stage!r}; use encoder:N with one of {', '.join(stages)}"
        )
    settings, paths = project.config["encoder"][stage], project.config["paths"]
    number = stages.index(stage)
    start = _tuned(project, stages[number - 1]) if number else project.pretrained("encoder")
    pairs, senses = project.labels(settings["labels"]), Senses([], [])
    if paths["nltk_data"]:
        coinco = project.path("coinco") if paths["coinco"] else None
        senses = read_senses(project.path("nltk_data"), coinco, project.lemmatizer)
    texts = running_text(project.path("opinions"), pairs, settings["running_sentences"])
    texts += [use.text for pair in pairs for use in (pair.a, pair.b)]
    sentences = _tagged(project, texts + [use.text for use in senses.uses])
    tuning, output = Tuning(**settings["tuning"]), project.work / f"encoder-{stage}"
    tune_encoder(str(start), pairs, senses, sentences, tuning, output)


def export(project: Project) -> None:
    """The last stage in int8, and how its training labelled each pair of lemmas."""
    from spacy_lecove.training.encoder.export import export_encoder

    stages, lemmatizer = project.config["encoder"], project.lemmatizer
    pairs = project.labels(sorted({name for stage in stages.values() for name in stage["labels"]}))
    uses = list(dict.fromkeys(use for pair in pairs for use in (pair.a, pair.b)))
    sentences = _tagged(project, [use.text for use in uses])
    lemmas = {use: sentences[use.text].lemma(use.start, use.end, lemmatizer) for use in uses}
    sample = random.Random(0).choices(list(sentences.values()), k=CALIBRATION_SENTENCES)
    with replacing(project.work / "exported") as draft:
        words = [[word.text for word in sentence.words] for sentence in sample]
        export_encoder(_tuned(project, list(stages)[-1]), words, draft / "encoder")
        shutil.copyfile(project.work / "wordnet.npz", draft / "wordnet.npz")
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
    Scorer.open(project.made("model", "assemble")).save(Path(folder))


def _tagged(project: Project, texts: list[str]) -> dict[str, Sentence]:
    teacher = project.config["paths"]["teacher"]
    cache = project.work / f"tags-{fingerprint(teacher)}.msgpack"
    return tag_sentences(texts, teacher, project.lemmatizer, cache)


def _tuned(project: Project, stage: str) -> Path:
    return project.made(f"encoder-{stage}", f"encoder:{stage}")
