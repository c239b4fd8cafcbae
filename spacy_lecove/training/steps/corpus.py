"""Steps that both the papers and the bundled model build on."""

import shutil

from spacy_lecove.engine.folder import BUNDLED
from spacy_lecove.errors import InputError
from spacy_lecove.training.corpus import tag_corpus
from spacy_lecove.training.project import Project
from spacy_lecove.training.table_formats import load_table, save_table
from spacy_lecove.training.tables import TableSettings, train_table
from spacy_lecove.training.wordnet import compile_wordnet


def wordnet(project: Project) -> None:
    """Compile WordNet or, with no NLTK data configured, take the bundled copy."""
    if project.config["paths"]["nltk_data"]:
        compile_wordnet(project.path("nltk_data"), project.work / "wordnet.npz")
    else:
        project.work.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(BUNDLED / "wordnet.npz", project.work / "wordnet.npz")


def tag(project: Project) -> None:
    tag_corpus(
        project.path("opinions"), project.work / "corpus", project.config["paths"]["teacher"]
    )


def table(project: Project, name: str = "") -> None:
    """Train a table or, if its section names a `source`, import it."""
    if name not in (tables := project.config["tables"]):
        raise InputError(
            f"no table is called {name!r}; use table:NAME with one of {', '.join(tables)}"
        )
    settings, output = dict(tables[name]), project.work / "tables" / name
    if "source" in settings:
        save_table(load_table(settings["source"], settings.get("limit")), output)
    else:
        del settings["keys"], settings["title"]
        train_table(project.work / "corpus", TableSettings(**settings), output)
