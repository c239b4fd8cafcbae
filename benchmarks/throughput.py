"""Words a second on whole opinions, ours beside spaCy's static vectors and the paper's pipeline."""

import json
import tempfile
from pathlib import Path

import spacy
import typer
from spacy.language import Language
from timing import LECOVE, cores, count_words, pipeline, report, run, sample, seconds


def rate(nlp: Language, texts: list[str], **options: int) -> float:
    return count_words(texts) / seconds(lambda: sum(1 for _ in nlp.pipe(texts, **options)))


def main(corpus: Path, words: int = 500_000, paper_model: Path | None = None) -> None:
    """The slower pipelines get a smaller share of the words."""
    texts = sample(corpus, words)
    print(f"{len(texts)} opinions, {count_words(texts):,} words, {cores()} cores")
    static = spacy.load("en_core_web_md", exclude=["parser", "ner"])
    static.enable_pipe("senter")
    peer = rate(static, texts, n_process=2, batch_size=4)
    report("en_core_web_md, n_process=2", peer, "words/s")
    report("Ours, blank pipeline", ours := rate(pipeline(), texts), "words/s")
    report("  times en_core_web_md", ours / peer, "", least=2)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "opinions.jsonl"
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        report(
            "lecove pairs, from cold",
            count_words(texts) / run(*LECOVE, "pairs", path)[0],
            "words/s",
        )
    hosts = {"en_core_web_sm alone": spacy.load, "Ours, on en_core_web_sm": pipeline}
    for name, load in hosts.items():
        hosted = rate(load("en_core_web_sm"), sample(corpus, words // 8), batch_size=4)
        report(name, hosted, "words/s")
    if paper_model:
        paper = rate(
            pipeline("en_core_web_sm", model=str(paper_model)), sample(corpus, words // 40)
        )
        report("The paper's pipeline", paper, "words/s")
        report("  ours, times that", ours / paper, "", least=40)


if __name__ == "__main__":
    typer.run(main)
