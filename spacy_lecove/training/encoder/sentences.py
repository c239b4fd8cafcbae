"""Training sentences: the words that the encoder reads, with a teacher's tags."""

import random
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import srsly
from tqdm import tqdm

from spacy_lecove.datasets.pairs import Pair
from spacy_lecove.files import replacing
from spacy_lecove.opinions import read_opinions
from spacy_lecove.text.sentences import split_sentences
from spacy_lecove.text.tags import Tag
from spacy_lecove.text.verbs import TaggedSentence
from spacy_lecove.text.words import Word, overlapping, shorten_citations, split_words
from spacy_lecove.training.teacher import load_teacher
from spacy_lecove.wordnet.lemmas import Lemmatizer

NO_TAG = -100
LONGEST_SENTENCE = 600


class Sentence(NamedTuple):
    words: list[Word]
    tags: list[int]

    def find(self, start: int, end: int) -> int | None:
        """The first word in a character range."""
        return next(iter(overlapping(self.words, start, end)), None)

    def lemma(self, start: int, end: int, lemmatizer: Lemmatizer) -> str:
        """Of the verb in a character range, with its particle."""
        tagged, at = (
            TaggedSentence(self.words, self.tags, {}, (0, 0), lemmatizer),
            self.find(start, end),
        )
        return "" if at is None else tagged.verb_at(at).lemma


def running_text(opinions: Path, pairs: list[Pair], count: int) -> list[str]:
    """Random sentences, headings and citations too, from the opinions that the pairs came from.

    Those opinions are already training data, so no held-out one leaks in through the tags.
    """
    wanted = {use.doc for pair in pairs for use in (pair.a, pair.b)}
    texts = (opinion.text for opinion in read_opinions([opinions]) if opinion.id in wanted)
    found = [t[a:b] for t in texts for a, b in split_sentences(t) if b - a <= LONGEST_SENTENCE]
    return random.Random(0).sample(found, min(count, len(found)))


def tag_sentences(
    texts: Iterable[str], teacher: str, lemmatizer: Lemmatizer, cache: Path
) -> dict[str, Sentence]:
    """Split and tag each text. `cache` keeps the teacher's verbs and particles between runs."""
    texts = list(dict.fromkeys(texts))
    marks: dict[str, list[list[int]]] = srsly.read_msgpack(cache) if cache.exists() else {}
    if new := [text for text in texts if text not in marks]:
        found = tqdm(load_teacher(teacher).marks(new), "Teacher's tags", total=len(new))
        marks |= zip(new, found, strict=True)
        with replacing(cache) as draft:
            srsly.write_msgpack(draft, marks)
    return {text: _sentence(text, marks[text], lemmatizer) for text in texts}


def _sentence(text: str, marks: list[list[int]], lemmatizer: Lemmatizer) -> Sentence:
    words = shorten_citations(split_words(text, 0, len(text), lemmatizer.is_known))
    found = {mark[0]: mark[1] for mark in marks}
    # The teacher never saw a mended word whole, so its tag there teaches nothing.
    tags = [
        found.get(w.start, Tag.OTHER) if len(w.text) == w.end - w.start else NO_TAG for w in words
    ]
    return Sentence(words, tags)
