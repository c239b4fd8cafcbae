"""Picks the verbs out of a tagged sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lecove.text.negation import is_negated
from spacy_lecove.text.signals import is_signal
from spacy_lecove.text.tags import Tag
from spacy_lecove.text.words import Word
from spacy_lecove.wordnet.lemmas import Lemmatizer

_NOT_LEXICAL = frozenset({"be", "have"})
# Never prepositions, so they need no tagger to be told apart from one.
_PLAIN_PARTICLES = frozenset({"aside", "forth", "away", "apart", "back", "forward", "together"})
_PARTICLES = _PLAIN_PARTICLES | {"up", "down", "out", "off", "in", "on", "over", "through"}
_PARTICLES |= {"about", "along", "around", "upon", "across", "by", "behind", "ahead"}
_PARTICLE_REACH = 5


class Verb(NamedTuple):
    """A verb at `text[start:end]`. A particle that stands apart is in `lemma` only."""

    start: int
    end: int
    #: The verb's own word, clean and in lower case.
    form: str
    lemma: str
    negated: bool
    sentence_start: int
    sentence_end: int


class Verbs(NamedTuple):
    """Verbs, and a unit vector for each."""

    items: list[Verb]
    vectors: NDArray[np.float16]

    @classmethod
    def collect(cls, found: list[tuple[Verb, NDArray[np.float16]]]) -> "Verbs":
        vectors = np.stack([v for _, v in found]) if found else np.zeros((0, 0), np.float16)
        return cls([verb for verb, _ in found], vectors)


@dataclass
class TaggedSentence:
    """`lemmas` holds, by word index, those that a host pipeline or a user gave."""

    words: list[Word]
    tags: list[int]
    lemmas: dict[int, str]
    bounds: tuple[int, int]
    lemmatizer: Lemmatizer

    @cached_property
    def lower(self) -> list[str]:
        return [word.text.lower() for word in self.words]

    @cached_property
    def verb_places(self) -> set[int]:
        return {at for at, tag in enumerate(self.tags) if tag >= Tag.BASE}

    def verbs(self) -> Iterator[tuple[int, Verb]]:
        """The lexical verbs with their word indices: no be, have or citation signal."""
        cased = [word.text for word in self.words]
        for at in sorted(self.verb_places):
            is_word = len(cased[at]) > 1 and cased[at].isalpha()
            if is_word and self.lower[at + 1 : at + 3] != ["'", "t"] and not is_signal(cased, at):
                verb = self.verb_at(at)
                if verb.lemma.partition(" ")[0] not in _NOT_LEXICAL:
                    yield at, verb

    def verb_at(self, at: int) -> Verb:
        """Read any word as a verb, whatever its tag."""
        lemma, end = self._lemma(at), self.words[at].end
        if (particle := self._particle(at, lemma)) is not None:
            lemma = f"{lemma} {self.lower[particle]}"
            end = self.words[particle].end if particle == at + 1 else end
        negated = is_negated(self.lower, self.verb_places, at)
        return Verb(self.words[at].start, end, self.lower[at], lemma, negated, *self.bounds)

    def _lemma(self, at: int) -> str:
        """The given lemma, unless it is missing or a suffix rule's failed guess ("pled")."""
        form, given = self.lower[at], self.lemmas.get(at, "").lower().partition(" ")[0]
        inflected = self.tags[at] != Tag.BASE
        is_guess = not self.lemmatizer.is_verb(given) and form.startswith(given[:-1])
        if is_guess or (given == form and form.endswith(("ed", "ing"))):
            return self.lemmatizer.verb(form, inflected)
        return given

    def _particle(self, at: int, lemma: str) -> int | None:
        for place in range(at + 1, min(at + 1 + _PARTICLE_REACH, len(self.words))):
            word = self.lower[place]
            if self.tags[place] >= Tag.BASE or not (word.isalnum() or word in "'-"):
                return None
            if word in _PARTICLES:
                is_tagged = self.tags[place] == Tag.PARTICLE
                is_listed = self.lemmatizer.is_verb(f"{lemma} {word}")
                if (is_tagged and place == at + 1) or (
                    is_listed and (is_tagged or word in _PLAIN_PARTICLES)
                ):
                    return place
                return None
        return None


def may_hold_verb(words: list[Word], lemmatizer: Lemmatizer) -> bool:
    """False for most citations, which then need no encoding: a name is no verb."""
    for at, (text, _, _) in enumerate(words):
        if not lemmatizer.could_be_verb(text.lower()) or len(text) < 2:
            continue
        if (
            at
            and text.istitle()
            and words[at - 1].text not in "\"'(.:)"
            and not text.endswith("ed")
        ):
            continue
        if not is_signal([word.text for word in words[: at + 3]], at):
            return True
    return False
