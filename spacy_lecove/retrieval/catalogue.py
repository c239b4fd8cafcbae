"""An index's list of its segments. Replacing this one file is what commits a change."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from spacy_lecove.errors import InputError
from spacy_lecove.files import replacing

FORMAT = 1
CATALOGUE = "lecove-index.json"


@dataclass
class Entry:
    """One segment."""

    name: str
    encoder: str
    #: By suffix, the size of each of its files.
    sizes: dict[str, int]
    #: By id, a fingerprint of each opinion. One that a later segment replaced is gone from here.
    opinions: dict[str, str]


@dataclass
class Catalogue:
    segments: list[Entry] = field(default_factory=list)
    format: int = FORMAT

    @classmethod
    def read(cls, folder: Path) -> "Catalogue":
        path = folder / CATALOGUE
        if not path.exists():
            if folder.is_file() or any(folder.glob("[!.]*")):
                raise InputError(f"{folder}: exists and is not an index; choose another name")
            return cls()
        try:
            fields = json.loads(path.read_bytes())
            if (version := fields["format"]) == FORMAT:
                entries = [Entry(**entry) for entry in fields["segments"]]
        except (ValueError, TypeError, KeyError):
            raise InputError(f"{path}: damaged; copy or build the index again") from None
        if version != FORMAT:
            raise InputError(f"{path}: index format {version} is newer; upgrade spacy-lecove")
        for entry in entries:
            for suffix, size in entry.sizes.items():
                file = folder / f"{entry.name}{suffix}"
                if not file.is_file() or file.stat().st_size != size:
                    raise InputError(f"{file}: missing or cut short; copy or build the index again")
        return cls(entries)

    def write(self, folder: Path) -> None:
        with replacing(folder / CATALOGUE) as draft:
            draft.write_text(json.dumps(asdict(self)), "utf-8")
