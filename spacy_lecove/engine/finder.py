"""Text to verbs and their vectors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spacy_lecove.datasets.pairs import Use
from spacy_lecove.encoders.fast import TaggedReading
from spacy_lecove.encoders.protocol import Encoder, Reading
from spacy_lecove.engine.folder import ModelFolder
from spacy_lecove.errors import InputError
from spacy_lecove.tables.table import unit_rows
from spacy_lecove.text.sentences import split_sentences
from spacy_lecove.text.tags import Tag
from spacy_lecove.text.verbs import TaggedSentence, Verb, Verbs, may_hold_verb
from spacy_lecove.text.words import Word, overlapping, shorten_citations, split_words

#: Sentences encoded together. Memory grows with this, and not with the text.
BLOCK_SENTENCES = 384


class Passage(NamedTuple):
    """A text, with whatever a host pipeline already knows about it."""

    text: str
    sentences: list[tuple[int, int]] | None = None
    #: By character offset, the tag and lemma of each verb and particle; None where unsure.
    tags: dict[int, tuple[Tag, str] | None] | None = None


class _Sentence(NamedTuple):
    owner: int
    bounds: tuple[int, int]
    words: list[Word]


@dataclass(frozen=True)
class Finder:
    """`threads` is for the encoder; by default it uses every core."""

    model: ModelFolder
    threads: int | None = None
    #: In place of the model's own, for the vectors.
    encoder: Encoder | None = None

    def find(self, passages: Sequence[Passage]) -> list[Verbs]:
        """Every lexical verb of each passage."""
        found: list[list[tuple[Verb, NDArray[np.float16]]]] = [[] for _ in passages]
        sentences = self._sentences(passages)
        while block := list(islice(sentences, BLOCK_SENTENCES)):
            readings = self._tag(block)
            chosen = [
                list(self._tagged(sentence, reading, passages[sentence.owner]).verbs())
                for sentence, reading in zip(block, readings, strict=True)
            ]
            for owner, verb, vector in self._with_vectors(block, readings, chosen):
                found[owner].append((verb, vector))
        return [Verbs.collect(verbs) for verbs in found]

    def mark(self, uses: Sequence[Use]) -> Verbs:
        """The verbs that someone has pointed at, whatever the tagger makes of them."""
        by_text: dict[str, list[int]] = {}
        for number, use in enumerate(uses):
            by_text.setdefault(use.text, []).append(number)
        found: dict[int, tuple[Verb, NDArray[np.float16]]] = {}
        groups = iter(by_text.values())
        while numbers := list(islice(groups, BLOCK_SENTENCES)):
            block, owned = [], []
            for group in numbers:
                for words, members in self._marked_words(uses, group):
                    block.append(_Sentence(0, (0, len(uses[group[0]].text)), words))
                    owned.append(members)
            readings = self._tag(block)
            chosen = [
                [self._marked(sentence, reading, uses[number]) for number in members]
                for sentence, reading, members in zip(block, readings, owned, strict=True)
            ]
            results = (result[1:] for result in self._with_vectors(block, readings, chosen))
            found |= zip((n for members in owned for n in members), results, strict=True)
        return Verbs.collect([found[number] for number in range(len(uses))])

    def _sentences(self, passages: Sequence[Passage]) -> Iterator[_Sentence]:
        lemmatizer = self.model.lemmatizer
        for owner, (text, given, tags) in enumerate(passages):
            for bounds in split_sentences(text) if given is None else given:
                words = shorten_citations(split_words(text, *bounds, lemmatizer.is_known))
                is_tagged = tags is not None and any(word.start in tags for word in words)
                if is_tagged or may_hold_verb(words, lemmatizer):
                    yield _Sentence(owner, bounds, words)

    def _marked_words(
        self, uses: Sequence[Use], group: list[int]
    ) -> Iterator[tuple[list[Word], list[int]]]:
        """One text's words, with the uses that they hold. A use may lie inside a citation."""
        text = uses[group[0]].text
        every = split_words(text, 0, len(text), self.model.lemmatizer.is_known)
        for words in (shorten_citations(every), every):
            inside = {n for n in group if overlapping(words, uses[n].start, uses[n].end)}
            if inside:
                yield words, sorted(inside)
            group = [number for number in group if number not in inside]
        if group:
            raise InputError(f"{uses[group[0]].verb!r} is not a word; mark the verb itself")

    def _tag(self, block: list[_Sentence]) -> list[TaggedReading]:
        return self.model.tagger.read([[w.text for w in s.words] for s in block], self.threads)

    def _tagged(
        self, sentence: _Sentence, reading: TaggedReading, passage: Passage | None = None
    ) -> TaggedSentence:
        tags, lemmas = reading.logits.argmax(1).tolist(), {}
        if passage and passage.tags is not None:
            for at, word in enumerate(sentence.words):
                given = passage.tags.get(word.start, (Tag.OTHER, ""))
                # The host never saw a mended word whole.
                if given and len(word.text) == word.end - word.start:
                    tags[at], lemmas[at] = given
        return TaggedSentence(sentence.words, tags, lemmas, sentence.bounds, self.model.lemmatizer)

    def _marked(self, sentence: _Sentence, reading: TaggedReading, use: Use) -> tuple[int, Verb]:
        """In a range of several words, such as "could not show", the first verb is the one."""
        tagged = self._tagged(sentence, reading)
        places = overlapping(sentence.words, use.start, use.end)
        verbness = reading.logits[:, Tag.BASE :].max(1) - reading.logits[:, Tag.OTHER]
        at = max(places, key=lambda place: min(verbness[place], 0))
        tagged.tags[at] = Tag.BASE + int(reading.logits[at, Tag.BASE :].argmax())
        if use.lemma:
            tagged.lemmas[at] = use.lemma
        if at + 1 in places and tagged.tags[at + 1] == Tag.OTHER:
            tagged.tags[at + 1] = Tag.PARTICLE
        return at, tagged.verb_at(at)

    def _with_vectors(
        self,
        block: list[_Sentence],
        tagged: list[TaggedReading],
        chosen: list[list[tuple[int, Verb]]],
    ) -> Iterator[tuple[int, Verb, NDArray[np.float16]]]:
        wanted = [number for number, verbs in enumerate(chosen) if verbs]
        if not wanted:
            return
        readings: Sequence[Reading] = [tagged[number] for number in wanted]
        if (encoder := self.encoder or self.model.encoder) is not self.model.tagger:
            readings = encoder.read([[w.text for w in block[n].words] for n in wanted])
        places = [
            (n, r, *item) for n, r in zip(wanted, readings, strict=True) for item in chosen[n]
        ]
        vectors = np.stack([reading.vector(at, verb.lemma) for _, reading, at, verb in places])
        # Stored as half floats, so scoring a stored verb again gives the same score.
        halves = unit_rows(vectors).astype(np.float16)
        for (number, _, _, verb), vector in zip(places, halves, strict=True):
            yield block[number].owner, verb, vector
