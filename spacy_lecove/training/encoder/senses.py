"""General-English supervision: verbs in context, each with the WordNet senses it may have."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from nltk.corpus.reader.wordnet import WordNetError

from spacy_lecove.training.wordnet import open_wordnet, unpacked
from spacy_lecove.wordnet.lemmas import Lemmatizer


class SenseUse(NamedTuple):
    """A verb at `text[start:end]`, the rows of its possible senses, and all its lemma's."""

    text: str
    start: int
    end: int
    senses: tuple[int, ...]
    rivals: tuple[int, ...] = ()


class Senses(NamedTuple):
    """Every verb synset as a line of text, and uses that point at those lines."""

    glosses: list[str]
    uses: list[SenseUse]


def read_senses(nltk_data: Path, coinco: Path | None, lemmatizer: Lemmatizer) -> Senses:
    """Gather SemCor, WordNet's example sentences and, if given, CoInCo's substitutes."""
    with open_wordnet(nltk_data) as wordnet:
        rows = {synset: row for row, synset in enumerate(wordnet.all_synsets("v"))}
        glosses = [f"to {', '.join(s.lemma_names())}: {s.definition()}" for s in rows]
        uses = [*_examples(wordnet, rows, lemmatizer), *_semcor(nltk_data, wordnet, rows)]
        if coinco:
            uses += _coinco(coinco, wordnet, rows)
    return Senses([gloss.replace("_", " ") for gloss in glosses], uses)


def _examples(wordnet: Any, rows: dict[Any, int], lemmatizer: Lemmatizer) -> Iterator[SenseUse]:
    for synset, row in rows.items():
        heads = {name.split("_")[0] for name in synset.lemma_names()}
        for text in synset.examples():
            for word in re.finditer(r"[a-z]+", text.lower()):
                lemma = word[0] if word[0] in heads else lemmatizer.verb(word[0], True)
                if lemma in heads:
                    yield SenseUse(text, *word.span(), (row,), _rivals(wordnet, rows, lemma))
                    break


def _semcor(nltk_data: Path, wordnet: Any, rows: dict[Any, int]) -> Iterator[SenseUse]:
    with unpacked(nltk_data, "semcor") as root:
        for path in sorted(Path(root).glob("*/tagfiles/*.xml")):
            for sentence in ElementTree.parse(path).iter("s"):
                words = [re.sub("``|''", '"', w.text or "").replace("_", " ") for w in sentence]
                for element, span in zip(sentence, _spans(words), strict=True):
                    lemma, key = element.get("lemma"), element.get("lexsn", "").split(";")[0]
                    if not key.startswith("2") or lemma in ("be", "have"):
                        continue
                    try:
                        synset = wordnet.synset_from_sense_key(f"{lemma}%{key}")
                    except WordNetError:  # a few keys are from older WordNets
                        continue
                    rivals = _rivals(wordnet, rows, str(lemma).split("_")[0])
                    yield SenseUse(" ".join(words), *span, (rows[synset],), rivals)


def _coinco(path: Path, wordnet: Any, rows: dict[Any, int]) -> Iterator[SenseUse]:
    """A use may have any sense of a substitute that two people or more gave."""
    with gzip.open(path) as file:
        sentences = list(ElementTree.parse(file).iter("tokens"))
    for sentence in sentences:
        words = [token.get("wordform", "") for token in sentence]
        for token, span in zip(sentence, _spans(words), strict=True):
            if token.get("posTT", "").startswith("VV"):
                agreed = [s.attrib["lemma"] for s in token.iter("subst") if s.get("freq") != "1"]
                senses = {
                    rows[s] for w in agreed for s in wordnet.synsets(w.replace(" ", "_"), "v")
                }
                if senses:
                    yield SenseUse(" ".join(words), *span, tuple(sorted(senses)))


def _rivals(wordnet: Any, rows: dict[Any, int], lemma: str) -> tuple[int, ...]:
    return tuple(rows[entry.synset()] for entry in wordnet.lemmas(lemma, "v"))


def _spans(words: list[str]) -> Iterator[tuple[int, int]]:
    start = 0
    for word in words:
        yield start, start + len(word)
        start += len(word) + 1
