"""The pair format, which serves mining, annotation, training and scoring."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from spacy_lecove.errors import InputError
from spacy_lecove.files import replacing
from spacy_lecove.text.verbs import Verb
from spacy_lecove.textfiles import parse_json, read_text

#: A record without a `format` field is of this version.
FORMAT = 1
VOTES = ("similar", "related", "different", "opposite")
#: The most of a sentence that a record keeps on each side of its verb.
CONTEXT_CHARACTERS = 1000


@dataclass(frozen=True)
class Use:
    """A verb at `text[start:end]`. `doc` and `offset` place `text` in its opinion."""

    text: str
    start: int
    end: int
    lemma: str | None = None
    doc: str | None = None
    offset: int | None = None

    @property
    def verb(self) -> str:
        return self.text[self.start : self.end]

    def to_record(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}


@dataclass(frozen=True)
class Pair:
    """Two uses. `fields` holds the rest of the record: `id`, `label`, `votes` and any other."""

    a: Use
    b: Use
    fields: dict[str, Any] = field(default_factory=dict)
    place: str = field(default="pair", compare=False)

    @property
    def label(self) -> int | None:
        """1 for a similar meaning, 0 for any other."""
        return self.fields.get("label")

    @property
    def weight(self) -> float:
        """How many pairs this one stands for in training."""
        return float(self.fields.get("weight", 1))

    @property
    def vote(self) -> str | None:
        """The majority among `votes` that name a relation, if there is one."""
        votes = self.fields.get("votes") or []
        return next(
            (v for v, n in Counter(votes).items() if v in VOTES and 2 * n > len(votes)), None
        )

    @property
    def relation(self) -> str:
        """The label, made as exact as the votes allow: one of `VOTES`, or "dissimilar"."""
        if self.label:
            return "similar"
        return self.vote if self.vote and self.vote != "similar" else "dissimilar"

    def to_record(self) -> dict[str, Any]:
        first = {"id": self.fields["id"]} if "id" in self.fields else {}
        return first | {"a": self.a.to_record(), "b": self.b.to_record()} | self.fields


def use_in(text: str, verb: Verb, doc: str | None = None) -> Use:
    """A verb that was found in `text`, with its sentence."""
    offset = max(verb.sentence_start, verb.start - CONTEXT_CHARACTERS)
    sentence = text[offset : min(verb.sentence_end, verb.end + CONTEXT_CHARACTERS)]
    return Use(sentence, verb.start - offset, verb.end - offset, verb.lemma, doc, offset)


def pair_id(doc: str, a: Verb, b: Verb) -> str:
    return f"{doc}:{a.start}-{b.start}"


def parse_pair(record: Any, place: str) -> Pair:
    """Check one record. `place` names it in errors."""
    if not isinstance(record, dict):
        raise InputError(f'{place}: expected an object with "a" and "b"')
    if record.get("format", FORMAT) != FORMAT:
        raise InputError(f"{place}: pair format {record['format']} is newer; upgrade spacy-lecove")
    if record.get("label") is not None:
        record = record | {"label": _whole(record["label"])}
    if record.get("label") not in (0, 1, None):
        raise InputError(f"{place}: label is {record['label']!r}; use 1 (similar) or 0")
    votes = record.get("votes") or []
    if not isinstance(votes, list) or not all(isinstance(vote, str | int) for vote in votes):
        raise InputError(f'{place}: votes is {votes!r}; use a list such as ["similar"]')
    a, b = (_parse_use(record.get(side), f'{place}, "{side}"') for side in "ab")
    return Pair(a, b, {k: v for k, v in record.items() if k not in ("a", "b")}, place)


def _parse_use(record: Any, place: str) -> Use:
    if not isinstance(record, dict) or not isinstance(record.get("text"), str):
        raise InputError(f'{place}: expected an object with "text", "start" and "end"')
    text, start, end = record["text"], _whole(record.get("start")), _whole(record.get("end"))
    if type(start) is not int or type(end) is not int:
        raise InputError(f'{place}: "start" and "end" must be whole numbers, the verb\'s offsets')
    if not 0 <= start < end <= len(text):
        raise InputError(
            f"{place}: offsets {start}-{end} do not mark text in a sentence of "
            f"{len(text)} characters; count from the start of its own sentence"
        )
    if not any(character.isalnum() for character in text[start:end]):
        raise InputError(f"{place}: offsets {start}-{end} mark no word; point them at the verb")
    if start and text[start - 1 : start + 1].isalpha():
        raise InputError(
            f"{place}: offsets {start}-{end} mark {text[start:end]!r}, which begins inside a word; "
            "count characters from 0"
        )
    if not isinstance(record.get("lemma"), str | None):
        raise InputError(f'{place}: "lemma" must be text, or left out')
    return Use(text, start, end, record.get("lemma"), record.get("doc"), record.get("offset"))


def _whole(value: Any) -> Any:
    """A whole number as other tools write it: 5.0, "5" or true. Anything else is unchanged."""
    found = re.fullmatch(r"\s*(\d{1,12})(\.0+)?\s*", str(value))
    return int(found[1]) if found else int(value) if isinstance(value, bool) else value


def read_json_pairs(path: Path) -> list[Pair]:
    """Read JSON Lines, skipping empty lines, or one JSON array."""
    text = read_text(path)
    if re.match(r"\s*\[", text):
        records = enumerate(parse_json(text, str(path)), 1)
        return [parse_pair(record, f"{path}, item {number}") for number, record in records]
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    places = ((f"{path}, line {n}", line) for n, line in enumerate(lines, 1) if line.strip())
    return [parse_pair(parse_json(line, place), place) for place, line in places]


def write_pairs(pairs: Iterable[Pair], path: Path) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(pair.to_record()) + "\n" for pair in pairs)


def labelled(pairs: list[Pair]) -> list[Pair]:
    """The pairs, if every one has a label: an unlabelled pair is not a negative."""
    for pair in pairs:
        if pair.label is None:
            raise InputError(f'{pair.place}: no "label"; add 1 (similar) or 0, or remove the pair')
    return pairs
