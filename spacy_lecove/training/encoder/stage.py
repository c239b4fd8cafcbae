"""Gathers what one stage of encoder tuning reads."""

import random
from pathlib import Path

from spacy_lecove.datasets.pairs import Pair
from spacy_lecove.opinions import read_opinions
from spacy_lecove.text.sentences import split_sentences
from spacy_lecove.training.encoder.senses import Senses, SenseUse
from spacy_lecove.training.encoder.sentences import Sentence, tag_sentences
from spacy_lecove.wordnet.lemmas import Lemmatizer

LONGEST_SENTENCE = 600


def running_text(opinions: Path, pairs: list[Pair], count: int) -> list[str]:
    """Random sentences, headings and citations too, from the opinions that the pairs came from.

    Those opinions are already training data, so no held-out one leaks in through the tags.
    """
    wanted = {use.doc for pair in pairs for use in (pair.a, pair.b)}
    texts = (opinion.text for opinion in read_opinions([opinions]) if opinion.id in wanted)
    found = [t[a:b] for t in texts for a, b in split_sentences(t) if b - a <= LONGEST_SENTENCE]
    return random.Random(0).sample(found, min(count, len(found)))


def gather_sentences(
    texts: list[str],
    pairs: list[Pair],
    senses: Senses,
    teacher: str,
    lemmatizer: Lemmatizer,
    cache: Path,
) -> dict[str, Sentence]:
    uses: list[SenseUse] = senses.uses
    every = [*texts, *(u.text for p in pairs for u in (p.a, p.b)), *(use.text for use in uses)]
    return tag_sentences(every, teacher, lemmatizer, cache)
