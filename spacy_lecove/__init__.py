"""Tells whether two verbs in court opinions mean the same thing in context.

Every `spacy.blank()` imports this package, so its names load on first use.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "Index": "retrieval.index",
    "InputError": "errors",
    "Opinion": "opinions",
    "VerbPair": "pipeline.storage",
    "neighbours": "engine.neighbours",
    "read_opinions": "opinions",
    "read_pairs": "datasets.reading",
    "render": "report.notebook",
    "search": "retrieval.query",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
