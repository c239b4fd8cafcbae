"""Time and memory of every other interface, on small and large input. Use a default install."""

import json
import sys
import tempfile
from itertools import islice
from pathlib import Path

import typer
from spacy.tokens import DocBin
from timing import LECOVE, count_words, pipeline, report, run, sample, seconds

from spacy_lecove import neighbours, read_opinions, render
from spacy_lecove.engine.folder import open_model
from spacy_lecove.wordnet.hirst_st_onge import hirst_st_onge

PAIR = "Lee argues that his counsel gave bad advice. The State contends that the advice was sound."
PIPE = """
import json, spacy, sys
nlp = spacy.blank("en")
nlp.add_pipe("verb_pair_similarity")
for doc in nlp.pipe(json.loads(line)["text"] for line in open(sys.argv[1])):
    doc._.verb_pairs
"""


def in_process(text: str) -> None:
    nlp = pipeline()
    report("One warm sentence pair", 1000 * seconds(lambda: nlp(PAIR), 200), "ms", most=10)
    once = seconds(lambda: nlp(text), 3)
    report(f"An opinion of {count_words([text]):,} words", once, "s")
    report(
        "  ten times as long takes",
        seconds(lambda: nlp("\n\n".join([text] * 10))) / once,
        "times",
        most=12,
    )
    doc = nlp(text)
    a, b, *_ = doc._.verbs
    report("verb_similarity", 1000 * seconds(lambda: a._.verb_similarity(b), 500), "ms")
    report("doc._.verb_pairs", 1000 * seconds(lambda: doc._.verb_pairs, 5), "ms")
    every = seconds(lambda: [sentence._.verb_pairs for sentence in doc.sents], 5)
    report("span._.verb_pairs, every sentence", 1000 * every, "ms")
    report("render", 1000 * seconds(lambda: render(doc), 5), "ms")
    report("DocBin", len(DocBin(docs=[doc], store_user_data=True).to_bytes()) / 1e3, "kB")
    report("neighbours, warm", 1000 * seconds(lambda: neighbours("appeal"), 9), "ms")
    wordnet = open_model().lemmatizer.wordnet
    others = list(wordnet.words("n"))[::100][:1000]
    report(
        "Hirst-St-Onge, 1,000 candidates",
        seconds(lambda: hirst_st_onge(wordnet, "law", others), 3),
        "s",
        most=1,
    )


def from_cold(text: str, corpus: Path, pairs: Path, folder: Path) -> None:
    def saved(name: str, texts: list[str]) -> Path:
        (folder / name).write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        return folder / name

    short, usual = saved("short.jsonl", [PAIR]), saved("usual.jsonl", [text])
    report("Cold Python, first result", run(sys.executable, "-c", PIPE, short)[0], "s", most=2)
    report("Cold lecove pairs, first result", run(*LECOVE, "pairs", short)[0], "s", most=2)
    report("Peak memory on the opinion", run(sys.executable, "-c", PIPE, usual)[1], "MB", most=500)
    report(
        "lecove pairs -o report.html", run(*LECOVE, "pairs", usual, "-o", folder / "r.html")[0], "s"
    )
    report("lecove neighbours", run(*LECOVE, "neighbours", "appeal")[0], "s")
    for command in (["score"], ["evaluate"], ["adapt", "-o", folder / "adapted"]):
        report(f"lecove {command[0]}, {pairs.name}", run(*LECOVE, *command, pairs)[0], "s")
    starts = [opinion.text[:2000] for opinion in islice(read_opinions(corpus), 2000)]
    for count in (200, 2000):
        memory = run(sys.executable, "-c", PIPE, saved("many.jsonl", starts[:count]))[1]
        report(f"Peak memory over {len(starts[:count]):,} opinions' first pages", memory, "MB")


def main(corpus: Path, pairs: Path) -> None:
    """`pairs` is a file of labelled pairs."""
    texts = sorted(sample(corpus, 300_000), key=len)
    in_process(usual := texts[len(texts) // 2])
    with tempfile.TemporaryDirectory() as scratch:
        from_cold(usual, corpus, pairs, Path(scratch))


if __name__ == "__main__":
    typer.run(main)
