"""Records from CourtListener, from the Caselaw Access Project, or with a plain `text` field."""

from dataclasses import replace
from typing import Any

from spacy_lecove.errors import InputError
from spacy_lecove.opinions.html import part_ids, read_html
from spacy_lecove.opinions.opinion import Opinion, captioned, year_in
from spacy_lecove.opinions.typesetting import blank_star_pages, clean_text

# CourtListener's bodies, cleanest first. `html_with_citations` may be the plain text in a <pre>.
_MARKUP = ("xml_harvard", "html_lawbox", "html_columbia", "html_anon_2020", "html")
COURTLISTENER_BODIES = (*_MARKUP, "plain_text", "html_with_citations")
_TYPES = {
    "lead": "majority",
    "unamimous": "unanimous",  # CourtListener's own spelling
    "concurrenceinpart": "concurrence-in-part",
}


def read_record(record: Any, place: str) -> list[Opinion]:
    """The opinions in one record, a list of records or a page of API results."""
    if isinstance(record, dict) and isinstance(record.get("results"), list):
        record = record["results"]
    if isinstance(record, list):
        return [
            o for n, item in enumerate(record, 1) for o in read_record(item, f"{place}, item {n}")
        ]
    if isinstance(record, dict):
        if "casebody" in record:
            return _read_cap(record, place)
        if isinstance(record.get("text"), str):
            text = blank_star_pages(record["text"])
            return [Opinion(_id(record, place), text, **_facts(record))]
        if any(name in record for name in COURTLISTENER_BODIES):
            return _read_courtlistener(record, place)
    raise InputError(
        f'{place}: no opinion text; give a "text" field, or a CourtListener or CAP record'
    )


def _read_cap(record: dict[str, Any], place: str) -> list[Opinion]:
    body, id, facts = record["casebody"], _id(record, place), _facts(record)
    body = body.get("data", body) if isinstance(body, dict) else body
    if isinstance(body, str):
        return read_html(body, id, **facts)
    parts = body.get("opinions") if isinstance(body, dict) else None
    if not isinstance(parts, list) or not all(isinstance(p, dict) and "text" in p for p in parts):
        raise InputError(
            f"{place}: the casebody has no opinions; fetch the case with its full text"
        )
    # CAP ends each paragraph with a single line break.
    texts = [blank_star_pages(str(part["text"] or "")).replace("\n", "\n\n") for part in parts]
    return [
        replace(Opinion(part_id, text, **facts), type=_name(part.get("type")))
        for part_id, text, part in zip(part_ids(id, len(parts)), texts, parts, strict=True)
    ]


def _read_courtlistener(record: dict[str, Any], place: str) -> list[Opinion]:
    """An opinion record has no case name, court or date, so those come from its caption."""
    url = str(record.get("resource_uri") or "").rstrip("/").rpartition("/")[2]
    id, facts = _id(record, url or place), _facts(record)
    field = next((name for name in COURTLISTENER_BODIES if record.get(name)), None)
    if field is None:
        raise InputError(f"{place}: every text field of this opinion is empty; fetch it again")
    body = str(record[field])
    if field == "plain_text":
        return [captioned(id, clean_text(body), body, **facts)]
    return read_html(body, id, **facts)


def _id(record: dict[str, Any], otherwise: str) -> str:
    return otherwise if record.get("id") in (None, "") else str(record["id"])


def _facts(record: dict[str, Any]) -> dict[str, Any]:
    def first(*names: str) -> Any:
        return next((record[name] for name in names if record.get(name)), None)

    kind = (_name(record.get("type")) or "").lstrip("0123456789")
    return {
        "title": _name(first("title", "name_abbreviation", "case_name", "name")),
        "court": _name(first("court", "court_id")),
        "year": year_in(first("year", "decision_date", "date_filed", "date")),
        "type": _TYPES.get(kind, kind) or None,
    }


def _name(value: Any) -> str | None:
    value = value.get("name") if isinstance(value, dict) else value
    return None if value is None else str(value)
