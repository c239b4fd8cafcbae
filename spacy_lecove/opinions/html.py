"""HTML, and the Caselaw Access Project's XML."""

import re
from typing import Any

import lxml.html
from lxml.etree import ParserError

from spacy_lecove.opinions.opinion import Opinion, captioned, year_in
from spacy_lecove.opinions.typesetting import blank_star_pages

_BLOCKS = (
    "p div section article blockquote center li tr td th h1 h2 h3 h4 h5 h6 hr aside footnote "
    "author parties court docketnumber decisiondate otherdate attorneys judges"
)
_PARAGRAPH = "\u2029"


def _named(*names: str) -> str:
    """XPath for elements with one of these as their tag or class."""
    has_class = "contains(concat(' ', @class, ' '), ' {0} ')"
    return ".//*[" + " or ".join(f"self::{n} or {has_class.format(n)}" for n in names) + "]"


_NOT_TEXT = (
    ".//script | .//style | .//nav | .//noscript | .//template | .//button | .//select | .//sup"
    " | .//header[not(ancestor::article or ancestor::main)] | .//footer[not(ancestor::article)] | "
    + _named("page-number", "page-label", "star-pagination", "footnotemark")
)
_CONTENT = (".//*[@id='caselaw-content']", ".//*[@id='opinion-content']", ".//main", ".//body", ".")


def read_html(markup: str, id: str, **known: Any) -> list[Opinion]:
    """Each opinion that the markup marks as one, or else its main text as a single opinion."""
    try:
        parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)
        root: Any = lxml.html.document_fromstring(markup.encode(errors="replace"), parser)
    except ParserError:  # nothing but space or comments
        return [captioned(id, "", **known)]
    for element in root.xpath(_NOT_TEXT):
        element.drop_tree()
    _mark_paragraphs(root)
    facts = {
        "title": _first(root, _named("parties"), ".//h1", ".//title"),
        "year": year_in(_first(root, _named("decisiondate"))),
        "court": (_first(root, _named("court")) or "").strip("(.)"),
    } | {name: value for name, value in known.items() if value}
    caption = _first(root, *_CONTENT[2:])
    parts = [p for p in root.xpath(_named("opinion")) if p.get("data-type") or p.get("type")]
    if not parts:
        return [captioned(id, _first(root, *_CONTENT) or "", caption, **facts)]
    return [
        captioned(
            part_id,
            _text(part),
            caption,
            **facts | {"type": part.get("data-type") or part.get("type")},
        )
        for part_id, part in zip(part_ids(id, len(parts)), parts, strict=True)
    ]


def part_ids(id: str, count: int) -> list[str]:
    """Ids for the opinions of one case."""
    return [id] if count == 1 else [f"{id}#{number + 1}" for number in range(count)]


def _mark_paragraphs(root: Any) -> None:
    for element in root.iter(*_BLOCKS.split()):
        element.text = _PARAGRAPH + (element.text or "")
        element.tail = _PARAGRAPH + (element.tail or "")
    for element in root.iter("br"):
        element.tail = "\u2028" + (element.tail or "")


def _first(root: Any, *paths: str) -> str | None:
    return next((_text(found) for path in paths for found in root.xpath(path)), None)


def _text(element: Any) -> str:
    text = blank_star_pages(element.text_content()).replace("\u00ad", "")
    paragraphs = re.split(rf"{_PARAGRAPH}|\u2028\s*\u2028", text)
    return "\n\n".join(filter(None, (" ".join(paragraph.split()) for paragraph in paragraphs)))
