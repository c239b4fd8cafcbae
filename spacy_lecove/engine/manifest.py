"""The manifest of a model folder: what it holds, and proof that it is whole."""

import hashlib
import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from spacy_lecove.encoders.protocol import Pooling
from spacy_lecove.errors import InputError
from spacy_lecove.tables.table import KeyKind

FORMAT = 1
MANIFEST = "manifest.json"
FUSION = "fusion.npz"


@dataclass(frozen=True)
class Manifest:
    name: str
    #: The fusion network's inputs, in order.
    features: list[str]
    #: The sizes of its tanh layers.
    hidden: list[int]
    #: Its sigmoid outputs: "similar", and perhaps "opposite".
    outputs: list[str]
    threshold: float = 0.5
    #: The subfolder whose encoder gives the verb vectors.
    vectors: Literal["encoder", "bert"] = "encoder"
    pooling: Pooling = "improved"
    #: The subfolders of `tables/`, each with what its keys are made of.
    tables: dict[str, KeyKind] = field(default_factory=dict)
    licences: dict[str, str] = field(default_factory=dict)
    checksums: dict[str, str] = field(default_factory=dict)
    format: int = FORMAT

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        """Read a folder's manifest, and check every file against it."""
        path = folder / MANIFEST
        if not path.is_file():
            raise InputError(
                f"{folder}: not a model folder, as it has no {MANIFEST}; check the path"
            )
        try:
            fields: dict[str, Any] = json.loads(path.read_bytes())
            if (version := fields["format"]) == FORMAT:
                manifest = cls(**fields)
        except (ValueError, TypeError, KeyError):
            raise InputError(f"{path}: damaged; copy the model folder again") from None
        if version != FORMAT:
            raise InputError(
                f"{path}: model format {version}, but this release reads {FORMAT}; "
                "upgrade spacy-lecove"
            )
        for name, expected in manifest.checksums.items():
            if not (folder / name).is_file() or _checksum(folder / name) != expected:
                raise InputError(
                    f"{folder / name}: missing, damaged or from another model; copy it again"
                )
        return manifest

    def write(self, folder: Path) -> None:
        """Write the manifest, with checksums of the files now in the folder."""
        files = sorted(p for p in folder.rglob("*") if p.is_file() and p != folder / MANIFEST)
        checksums = {path.relative_to(folder).as_posix(): _checksum(path) for path in files}
        text = json.dumps(asdict(replace(self, checksums=checksums)), indent=2)
        (folder / MANIFEST).write_text(text + "\n", "utf-8")


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
