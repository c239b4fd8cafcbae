"""An opinion, and the facts that its caption gives."""

import re
from dataclasses import dataclass
from typing import Any

METADATA = ("title", "court", "year", "type")
_CAPTION_CHARACTERS = 2000
_TITLE = re.compile(r"^[^\S\n]*(\S[^\n]{0,100}?\s(?:v|vs) ?\.\s+[A-Z][^\n]{1,100})$", re.MULTILINE)
_AFTER_TITLE = re.compile(r",?\s*\(\d{4}\)|,?\s+No\. \d")
_CITED = re.compile(r"^(?:See|Cf)\b|\d+ [A-Z][\w. ]+ \d+")
_COURT = re.compile(
    r"supreme court of the united states|united states supreme court"
    r"|united states court of appeals,?\s+(?:for the\s+)?[\w. ]{3,24} circuit"
    r"|^[^\S\n]*(?:united states district court|(?:supreme|appellate|superior) court|court of)"
    r"[\w ,.]{0,60}$",
    re.IGNORECASE | re.MULTILINE,
)
_YEARS = [
    re.compile(rf"{before}(1[6-9]\d\d|20\d\d)\b", flags)
    for before, flags in (
        (r"\b(?:decided|filed):?\s+\w+\.? \d+, ", re.IGNORECASE),
        (r"^.{0,120}\((?=\d{4}\)\s*$)", re.MULTILINE),
    )
]


@dataclass(frozen=True)
class Opinion:
    """Offsets in results count characters of `text`."""

    id: str
    text: str
    title: str | None = None
    court: str | None = None
    year: int | None = None
    #: Such as "majority" or "dissent".
    type: str | None = None

    @property
    def metadata(self) -> dict[str, Any]:
        return {"doc": self.id} | {name: getattr(self, name) for name in METADATA}


def captioned(id: str, text: str, caption: str | None = None, **known: Any) -> Opinion:
    """An opinion with the `known` facts, and whichever others its first lines state."""
    head = (text if caption is None else caption).lstrip()[:_CAPTION_CHARACTERS]
    court = _COURT.search(head)
    year = next((int(found[1]) for pattern in _YEARS if (found := pattern.search(head))), None)
    facts = {"title": _title(head), "court": court and court[0].strip().rstrip("."), "year": year}
    facts |= {name: value for name, value in known.items() if value}
    tidy = {k: " ".join(v.split()) if isinstance(v, str) else v for k, v in facts.items()}
    return Opinion(id, text, **tidy)  # type: ignore[arg-type]


def _title(head: str) -> str | None:
    """The first line that names two parties and is neither prose nor a citation."""
    for found in _TITLE.finditer(_COURT.sub("\n", head)):
        title = _AFTER_TITLE.split(found[1])[0]
        if len(re.findall(r"\b[a-z]{4,}", title)) < 2 and not _CITED.search(title):
            return title.replace(" v . ", " v. ")
    return None


def year_in(value: object) -> int | None:
    """The year in a date of any spelling."""
    found = re.search(r"(?<!\d)(1[5-9]\d\d|2\d\d\d)(?!\d)", str(value))
    return int(found[1]) if found else None
