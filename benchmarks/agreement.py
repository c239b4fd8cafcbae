"""Agreement with references: en_core_web_sm's verbs, people's sentences, WordNet tools' values."""

import csv
import json
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import typer
from timing import pipeline, report

from spacy_lecove import read_opinions
from spacy_lecove.engine.folder import open_model
from spacy_lecove.text.sentences import split_sentences
from spacy_lecove.wordnet.hirst_st_onge import score_senses

app = typer.Typer()


def f1(one: set[Any], other: set[Any]) -> float:
    return 2 * len(one & other) / (len(one) + len(other))


def rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t"))


@app.command()
def verbs(corpus: Path, words: int = 100_000) -> None:
    """The blank pipeline against the tagger, on opinions that no label file refers to."""
    files = (Path(__file__).parent.parent / "labels").glob("*.tsv")
    seen = {v for path in files for row in rows(path) for k, v in row.items() if k.endswith("doc")}
    ours, tagger = pipeline(), spacy.load("en_core_web_sm", exclude=["ner"])
    found, expected = set(), set()
    for opinion in (o for o in read_opinions(corpus) if o.id not in seen):
        for verb in ours(opinion.text)._.verbs:
            found.add((opinion.id, verb.start_char, verb._.verb_lemma.partition(" ")[0]))
        for token in tagger(opinion.text):
            if token.pos_ == "VERB" and token.lemma_.lower() not in ("be", "have"):
                is_signal = (
                    token.lower_ == "see" and not token.doc[token.i + 1 :][:1].text.islower()
                )
                if not (is_signal or token.text == "See"):
                    expected.add((opinion.id, token.idx, token.lemma_.lower()))
        if (words := words - len(opinion.text.split())) <= 0:
            break
    report(f"F1 of verbs with lemmas, of {len(expected):,}", f1(found, expected), "", least=0.95)


@app.command()
def sentences(folder: Path) -> None:
    """Sentence ends against the JSON files of Savelka et al. (2017)."""
    for path in sorted(folder.glob("*.json")):
        found, expected = set(), set()
        for id, case in json.loads(path.read_bytes()).items():
            text = case["text"]
            found |= {(id, len(text[:end].rstrip())) for _, end in split_sentences(text)}
            expected |= {(id, len(text[: s["end"]].rstrip())) for s in case["annotations"]}
        report(f"{path.stem}: precision", len(found & expected) / len(found), "")
        report(f"{path.stem}: recall", len(found & expected) / len(expected), "")
        report(f"{path.stem}: F1", f1(found, expected), "")


@app.command()
def wordnet(folder: Path) -> None:
    """Against values from WS4J and WordNet::Similarity."""
    resources, pairs = open_model().resources, rows(folder / "ws4j_scores.tsv")
    words = [row[column] for row in pairs for column in ("SOURCE_VERB", "TARGET_VERB")]
    first = np.arange(0, len(words), 2)
    wu_palmer, bounded = resources.taxonomy.compare(words, first, first + 1)
    jiang_conrath = (bounded / (1 - bounded).clip(1e-9)).clip(max=1)
    for name, values in (("WU_PALMER", wu_palmer), ("JIAN_CONRATH", jiang_conrath)):
        matches = np.isclose(values, [float(row[name]) for row in pairs], atol=1e-3)
        report(f"{name}, share equal of {len(pairs)}", matches.mean(), "", least=0.99)

    def senses(item: str) -> tuple[str, list[int]]:
        word, pos, *number = item.lower().replace("_", " ").split("#")
        every = resources.wordnet.synsets(word, pos)
        return word, every[int(number[0]) - 1 : int(number[0])] if number else every

    for name in ("unit_test_values.tsv", "wnsim205_pairs.tsv"):
        cases = [list(row.values())[:3] for row in rows(folder / name)]
        matches = [
            score_senses(resources.wordnet, *senses(one), [senses(other)])[0] == float(value)
            for one, other, value in cases
            if value.replace(".", "").isdigit()
        ]
        report(f"Hirst-St-Onge, {name}, share of {len(matches)}", np.mean(matches), "", least=1)


if __name__ == "__main__":
    app()
