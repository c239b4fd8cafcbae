"""The self-contained HTML view. Users' text reaches it only escaped."""

import json
from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_lecove.engine.scorer import OPPOSITE
from spacy_lecove.runs.analysis import Analysis

#: The slider's lowest threshold. Pairs below it are most of the pairs, and are left out.
LOWEST_SCORE = 0.1


class Link(NamedTuple):
    """A pair, by its verbs' numbers."""

    a: int
    b: int
    score: float
    relation: str
    features: list[float]


class View(NamedTuple):
    title: str
    text: str
    verbs: list[tuple[int, int]]
    links: list[Link]


def view_of(analysis: Analysis, threshold: float) -> View:
    opinion, verbs, scores = analysis
    assert scores is not None
    shown = scores.where(
        (scores.score >= min(LOWEST_SCORE, threshold)) | (scores.relation == OPPOSITE)
    )
    rows = zip(shown.rows(), shown.features.tolist(), strict=True)
    links = [Link(*row, features) for row, features in rows]
    facts = (opinion.title or opinion.id, opinion.type, opinion.court, opinion.year)
    title = " · ".join(str(fact) for fact in facts if fact)
    return View(title, opinion.text, [(verb.start, verb.end) for verb in verbs.items], links)


def page(
    views: Iterable[View], features: list[str], threshold: float, lowest: float
) -> Iterator[str]:
    """The page in parts, so that a long one streams."""
    assets = files(__package__) / "assets"
    head, tail = (assets / "page.html").read_text("utf-8").split("<!-- opinions -->")
    settings = {"features": features, "threshold": threshold, "lowest": min(lowest, threshold)}
    yield head.replace("/* style */", (assets / "page.css").read_text("utf-8"))
    yield f'<main data-settings="{escape(json.dumps(settings))}">'
    for view in views:
        yield from _article(view)
    yield "</main>" + tail.replace("/* script */", (assets / "page.js").read_text("utf-8"))


def write_page(parts: Iterable[str], path: Path) -> None:
    with path.open("w", encoding="utf-8", errors="replace") as file:
        file.writelines(parts)


def _article(view: View) -> Iterator[str]:
    """Inside a template, so that the browser lays out only the opinion on show."""
    links = [
        (a, b, round(score, 6), relation == "opposite", np.round(features, 2).tolist())
        for a, b, score, relation, features in view.links
    ]
    data = escape(json.dumps(links, separators=(",", ":")))
    yield f'<template data-title="{escape(view.title)}" data-links="{data}">'
    position = 0
    for start, end in view.verbs:
        before, verb = view.text[position:start], view.text[max(start, position) : end]
        yield f'{escape(before)}<mark tabindex="0">{escape(verb)}</mark>'
        position = max(end, position)
    yield f"{escape(view.text[position:])}</template>"
