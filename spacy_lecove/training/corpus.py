"""Tags a corpus once and writes the three token streams that static tables train on."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

import numpy as np
import spacy
from spacy.attrs import ORTH, TAG
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import use_ops
from tqdm import tqdm

from spacy_lecove.files import replacing
from spacy_lecove.opinions import Opinion, read_opinions
from spacy_lecove.text.sentences import split_sentences

STREAMS = ("raw", "lemma", "sense")
OPINIONS_PER_PART = 200


def load_teacher(name: str, exclude: list[str]) -> Language:
    """Load a spaCy pipeline on NumPy's BLAS, which tags three times as fast as BLIS."""
    with use_ops("numpy", use_blis=False):
        return spacy.load(name, exclude=exclude)


class StreamTagger:
    """Turns sentences into streams, running the rules once for each word and tag."""

    def __init__(self, tagger: str) -> None:
        self.nlp = load_teacher(tagger, exclude=["ner", "parser", "senter"])
        self.rules = [self.nlp.get_pipe(name) for name in ("attribute_ruler", "lemmatizer")]
        self.known: dict[tuple[int, int], tuple[str, ...]] = {}

    def tokens(self, opinion: Opinion) -> Iterator[list[tuple[str, ...]]]:
        """For each sentence, each word's form in every stream."""
        texts = (" ".join(opinion.text[a:b].split()) for a, b in split_sentences(opinion.text))
        for doc in self.nlp.pipe(texts, batch_size=32, disable=["attribute_ruler", "lemmatizer"]):
            forms = (self._forms(orth, tag) for orth, tag in doc.to_array([ORTH, TAG]).tolist())
            if words := [form for form in forms if form]:
                yield words

    def _forms(self, orth: int, tag: int) -> tuple[str, ...]:
        if (orth, tag) not in self.known:
            word = self.nlp.vocab.strings[orth]
            self.known[orth, tag] = self._apply_rules(word, tag) if word.isalpha() else ()
        return self.known[orth, tag]

    def _apply_rules(self, word: str, tag: int) -> tuple[str, ...]:
        doc = Doc(self.nlp.vocab, words=[word]).from_array([TAG], np.array([tag], dtype="uint64"))
        for rule in self.rules:
            doc = rule(doc)
        lemma = doc[0].lemma_.lower()
        return word, lemma, f"{lemma}|{doc[0].pos_}"


def tag_corpus(opinions: Path, output: Path, tagger: str = "en_core_web_sm") -> None:
    """Write numbered parts of each stream, a sentence a line. Finished parts are kept."""
    streams = StreamTagger(tagger)
    remaining = iter(tqdm(read_opinions([opinions]), desc="Tagging", unit=" opinions"))
    for number, batch in enumerate(iter(lambda: list(islice(remaining, OPINIONS_PER_PART)), [])):
        part = output / f"{number:05}"
        if part.exists():
            continue
        with replacing(part) as draft, ExitStack() as stack:
            draft.mkdir()
            files = [stack.enter_context((draft / s).open("w", encoding="utf-8")) for s in STREAMS]
            for words in (sentence for opinion in batch for sentence in streams.tokens(opinion)):
                for file, forms in zip(files, zip(*words, strict=True), strict=True):
                    file.write(" ".join(forms) + "\n")
