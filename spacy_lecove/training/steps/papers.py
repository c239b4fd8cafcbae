"""Steps that reproduce the two papers."""

from spacy_lecove.opinions import read_opinions
from spacy_lecove.training.project import Project
from spacy_lecove.training.results import write_table


def bert(project: Project) -> None:
    from spacy_lecove.training.bert import Adaptation, adapt_bert, criminal_sentences

    settings = Adaptation(**project.config["bert"])
    cases = criminal_sentences(read_opinions(project.path("opinions")), settings.sentences)
    metrics = adapt_bert(project.pretrained("bert"), cases, settings, project.work / "bert")
    write_table(project.results / "table-3.md", [{"Step": n} | row for n, row in metrics.items()])


def rerank(project: Project) -> None:
    from spacy_lecove.training.papers.lexicon import reproduce_table_ii

    reproduce_table_ii(project)


def sweep(project: Project) -> None:
    from spacy_lecove.training.papers.sweeps import reproduce_tables_4_and_5

    reproduce_tables_4_and_5(project)


def classifier(project: Project) -> None:
    from spacy_lecove.training.papers.classifier import reproduce_table_7

    reproduce_table_7(project)
