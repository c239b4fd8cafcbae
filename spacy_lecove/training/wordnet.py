"""Compiles WordNet 3.0 through NLTK into the arrays that `WordNet` reads."""

import shutil
import tempfile
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nltk
import numpy as np
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetICCorpusReader

from spacy_lecove.errors import InputError
from spacy_lecove.files import replacing
from spacy_lecove.wordnet.graph import PARTS_OF_SPEECH

_HYPERNYMS = ["hypernyms", "instance_hypernyms"]
# Each kind of link, as the NLTK relations of a synset and those of its lemmas.
_LINKS: dict[str, tuple[list[str], list[str]]] = {
    "hypernym": (_HYPERNYMS, []),
    "up": ([*_HYPERNYMS, "part_meronyms", "member_meronyms", "substance_meronyms"], []),
    "down": (
        ["hyponyms", "instance_hyponyms", "entailments", "causes"]
        + ["part_holonyms", "member_holonyms", "substance_holonyms"],
        [],
    ),
    "across": (["also_sees", "attributes", "similar_tos"], ["also_sees", "antonyms", "pertainyms"]),
    "antonym": ([], ["antonyms"]),
    "derivation": ([], ["derivationally_related_forms"]),
}


class _EnglishWordNet(WordNetCorpusReader):  # type: ignore[misc]
    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the mapping to other languages' wordnets, which needs another download."""


@contextmanager
def unpacked(nltk_data: Path, corpus: str) -> Iterator[str]:
    """Unpack an NLTK corpus into a private folder, as NLTK refuses group-writable ones."""
    archive = nltk_data / "corpora" / f"{corpus}.zip"
    if not archive.is_file():
        raise InputError(f"{archive}: no such file; run `spacy project assets` to fetch it")
    with tempfile.TemporaryDirectory() as scratch:
        shutil.unpack_archive(archive, scratch)
        nltk.data.path.append(scratch)
        try:
            yield str(Path(scratch) / corpus)
        finally:
            nltk.data.path.remove(scratch)


@contextmanager
def open_wordnet(nltk_data: Path) -> Iterator[Any]:
    """NLTK's reader on the WordNet in an `nltk_data` folder."""
    with unpacked(nltk_data, "wordnet") as root:
        with warnings.catch_warnings(action="ignore"):  # about the other languages
            reader = _EnglishWordNet(root, None)
        yield reader


def compile_wordnet(nltk_data: Path, output: Path) -> None:
    """Write words, links, irregular forms and SemCor information content to one `.npz`."""
    with unpacked(nltk_data, "wordnet_ic") as root:
        counts = WordNetICCorpusReader(root, r".*\.dat").ic("ic-semcor.dat")
    with open_wordnet(nltk_data) as wordnet:
        synsets = list(wordnet.all_synsets())
        rows = {synset: row for row, synset in enumerate(synsets)}
        information = [_information(synset, counts) for synset in synsets]
        arrays: dict[str, Any] = {"information": np.array(information, dtype=np.float32)}
        for kind, relations in _LINKS.items():
            targets = [sorted({rows[t] for t in _targets(s, *relations)}) for s in synsets]
            arrays |= _pack(kind, targets)
        for pos in PARTS_OF_SPEECH:
            words = sorted(wordnet.all_lemma_names(pos))
            senses = [wordnet.lemmas(word, pos) for word in words]
            own = [list(dict.fromkeys(rows[x.synset()] for x in lemmas)) for lemmas in senses]
            arrays |= _pack(f"senses_{pos}", own)
            arrays[f"words_{pos}"] = _text(words)
            arrays[f"counts_{pos}"] = np.array([sum(x.count() for x in ls) for ls in senses], "i4")
        arrays["irregular"] = _text(_irregular_forms(wordnet))
    with replacing(output) as draft:
        np.savez_compressed(draft, **arrays)


def _targets(synset: Any, of_synset: list[str], of_lemmas: list[str]) -> Iterator[Any]:
    for relation in of_synset:
        yield from getattr(synset, relation)()
    for relation in of_lemmas:
        yield from (t.synset() for lemma in synset.lemmas() for t in getattr(lemma, relation)())


def _information(synset: Any, counts: dict[str, dict[int, float]]) -> float:
    count = counts.get(synset.pos(), {}).get(synset.offset())
    return max(-float(np.log(count / counts[synset.pos()][0])), 1e-9) if count else 0.0


def _irregular_forms(wordnet: Any) -> Iterator[str]:
    for pos, name in zip(PARTS_OF_SPEECH, ("noun", "verb", "adj", "adv"), strict=True):
        for form, *bases in map(str.split, wordnet.raw(f"{name}.exc").splitlines()):
            yield "\t".join([form, pos, *bases])


def _pack(name: str, lists: list[list[int]]) -> dict[str, Any]:
    return {
        f"{name}_lengths": np.array([len(items) for items in lists], dtype=np.int16),
        f"{name}_values": np.array([item for items in lists for item in items], dtype=np.int32),
    }


def _text(lines: Iterable[str]) -> Any:
    return np.frombuffer("\n".join(lines).replace("_", " ").encode(), dtype=np.uint8)
