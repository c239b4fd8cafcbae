"""The tagger that training learns from."""

from collections.abc import Iterable, Iterator
from typing import Protocol

import spacy
from spacy.attrs import ORTH, TAG
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import use_ops

from spacy_lecove.engine.finder import Finder, Passage
from spacy_lecove.engine.folder import open_model
from spacy_lecove.errors import InputError
from spacy_lecove.text.tags import Tag, tag_of
from spacy_lecove.text.verbs import Verb
from spacy_lecove.text.words import split_words

#: A word, its lemma, and `lemma|POS`.
Forms = tuple[str, ...]


class Teacher(Protocol):
    def forms(self, sentences: Iterable[str]) -> Iterator[list[Forms]]:
        """Each sentence's alphabetic words."""

    def marks(self, sentences: Iterable[str]) -> Iterator[list[list[int]]]:
        """The offset and `Tag` of each sentence's verbs and particles."""


def load_teacher(name: str) -> Teacher:
    """A spaCy pipeline by name or folder, or "bundled"."""
    return BundledTeacher() if name == "bundled" else PipelineTeacher(name)


class PipelineTeacher:
    _RULES = ["attribute_ruler", "lemmatizer"]

    def __init__(self, name: str) -> None:
        try:
            with use_ops("numpy", use_blis=False):  # NumPy's BLAS tags three times as fast
                self.nlp: Language = spacy.load(name, exclude=["ner", "senter"])
        except OSError:
            raise InputError(
                f"{name}: not installed; run `python -m spacy download {name}`"
            ) from None
        self.known: dict[tuple[int, int], Forms] = {}

    def forms(self, sentences: Iterable[str]) -> Iterator[list[Forms]]:
        for doc in self.nlp.pipe(sentences, batch_size=32, disable=["parser", *self._RULES]):
            forms = (self._forms(orth, tag) for orth, tag in doc.to_array([ORTH, TAG]).tolist())
            yield [form for form in forms if form]

    def marks(self, sentences: Iterable[str]) -> Iterator[list[list[int]]]:
        for doc in self.nlp.pipe(sentences, batch_size=64, disable=["lemmatizer"]):
            yield [[token.idx, int(tag)] for token in doc if (tag := tag_of(token))]

    def _forms(self, orth: int, tag: int) -> Forms:
        """The rules are slow, so they run once for each word and tag."""
        if (orth, tag) not in self.known:
            word = self.nlp.vocab.strings[orth]
            self.known[orth, tag] = self._apply_rules(word, tag) if word.isalpha() else ()
        return self.known[orth, tag]

    def _apply_rules(self, word: str, tag: int) -> Forms:
        doc = Doc(self.nlp.vocab, words=[word])
        doc[0].tag = tag
        for name in self._RULES:
            doc = self.nlp.get_pipe(name)(doc)
        lemma = doc[0].lemma_.lower()
        return word, lemma, f"{lemma}|{doc[0].pos_}"


class BundledTeacher:
    """Needs no download, but knows only verbs: any other word counts as a noun, unchanged."""

    def __init__(self) -> None:
        self.finder = Finder(open_model())

    def forms(self, sentences: Iterable[str]) -> Iterator[list[Forms]]:
        for text, verbs in self._verbs(sentences):
            lemmas = {verb.start: verb.lemma.partition(" ")[0] for verb in verbs}
            forms: list[Forms] = []
            for word in split_words(text, 0, len(text), self.finder.model.lemmatizer.is_known):
                lemma = lemmas.get(word.start, word.text.lower())
                if word.text.isalpha():
                    forms.append(
                        (word.text, lemma, f"{lemma}|{'VERB' if word.start in lemmas else 'NOUN'}")
                    )
            yield forms

    def marks(self, sentences: Iterable[str]) -> Iterator[list[list[int]]]:
        for _, verbs in self._verbs(sentences):
            yield [[v.start, int(Tag.BASE if v.form == v.lemma else Tag.INFLECTED)] for v in verbs]

    def _verbs(self, sentences: Iterable[str]) -> Iterator[tuple[str, list[Verb]]]:
        for text in sentences:
            yield text, self.finder.find([Passage(text, [(0, len(text))])])[0].items
