"""The second paper's query: the words most related to a word."""

from pathlib import Path

import numpy as np

from spacy_lecove.engine.folder import ModelFolder, open_model
from spacy_lecove.errors import InputError
from spacy_lecove.fusion.network import load_judge
from spacy_lecove.tables.thesaurus import WORDNET_POS
from spacy_lecove.wordnet.measures import Floats

#: How many of word2vec's nearest words the paper's re-ranker is given.
_CANDIDATES = 1000
_TAG_AFTER = {"to": "VERB", "a": "NOUN", "an": "NOUN", "the": "NOUN"}


def neighbours(word: str, n: int = 20, model: str | Path | None = None) -> list[tuple[str, float]]:
    """Up to `n` related words with scores from 0 to 1, best first.

    The word may be inflected. "to appeal", "an appeal" or "appeal|VERB" chooses a part of speech.
    """
    if n < 1:
        raise InputError(f"n is {n}; use 1 or more")
    folder, (form, tag) = open_model(model), _parse(word)
    if (folder.path / "thesaurus.npz").exists():
        words, scores = _from_thesaurus(folder, form, tag)
    elif (folder.path / "reranker.npz").exists():
        words, scores = _from_reranker(folder, form, tag)
    else:
        raise InputError(f"{folder.path}: this model has no re-ranker; use another")
    if not words:
        raise InputError(f"{word!r} is not among the model's content words; try a commoner one")
    best: dict[str, float] = {}
    for place in np.argsort(-scores, kind="stable"):
        best.setdefault(words[place], float(scores[place]))
    return list(best.items())[:n]


def _parse(query: str) -> tuple[str, str | None]:
    text, _, tag = query.partition("|")
    words, tag = text.lower().strip(" \t\n.,;:?!\"'").split(), tag.strip().upper()
    if len(words) == 2 and words[0] in _TAG_AFTER:
        tag = tag or _TAG_AFTER[words[0]]
        words = words[1:]
    if len(words) != 1:
        raise InputError(f"{query!r} is not one word; ask for one at a time")
    if tag and tag not in WORDNET_POS:
        raise InputError(f"{tag} is no part of speech; use one of {', '.join(WORDNET_POS)}")
    return words[0], tag or None


def _readings(folder: ModelFolder, form: str, tag: str | None) -> list[tuple[str, str]]:
    """The lemmas, with their tags, that the form may be an inflection of."""
    tags = {name: pos for name, pos in WORDNET_POS.items() if tag in (name, None)}
    return [
        (base, name) for name, pos in tags.items() for base in folder.lemmatizer.bases(form, pos)
    ]


def _lemma(folder: ModelFolder, form: str, tag: str | None) -> tuple[str, str | None]:
    """The form as it stands if it is a lemma in its own right, or else its commonest base."""
    thesaurus = folder.thesaurus

    def count(word: str, name: str | None) -> int:
        rows = [row for row in thesaurus.rows.get(word, []) if name in (thesaurus.tags[row], None)]
        return int(thesaurus.table.counts[rows].sum())

    base = max(_readings(folder, form, tag), key=lambda both: count(*both), default=(form, tag))
    return (form, tag) if 4 * count(form, tag) >= count(*base) else base


def _from_thesaurus(folder: ModelFolder, form: str, tag: str | None) -> tuple[list[str], Floats]:
    words, values = folder.thesaurus.candidates(*_lemma(folder, form, tag))
    return words, load_judge(folder.path / "thesaurus-ranker.npz")(values) if words else values


def _from_reranker(folder: ModelFolder, form: str, tag: str | None) -> tuple[list[str], Floats]:
    reranker = folder.resources.reranker
    table, lemmas = reranker.table, [form, *(base for base, _ in _readings(folder, form, tag))]
    row = min((table.rows[lemma] for lemma in lemmas if lemma in table.rows), default=None)
    if row is None:
        return [], np.zeros(0, np.float32)
    words = [table.keys[other] for other in table.nearest(row, _CANDIDATES)]
    return words, reranker.score(table.keys[row], words)
