"""Citation signals: "See", "see also", "Compare". They look like verbs, and are none."""

_SIGNALS = frozenset({"see", "compare", "accord", "cf", "contra"})
_CITATION_OPENERS = frozenset(
    {"also", "generally", "id", "ibid", "ante", "post", "supra", "infra", "e", "n", "nn"}
    | {"note", "notes", "p", "pp", "cases", "text", "op", "slip", "discussion"}
)


def is_signal(words: list[str], at: int) -> bool:
    """Whether `words[at]` introduces a citation."""
    word = words[at].lower()
    if word not in _SIGNALS:
        return False
    before = words[at - 1].lower() if at else "."
    after = next((w for w in words[at + 1 : at + 3] if w not in ",:"), "")
    if words[at] == "See" and before not in "\"'" and after not in ("you", "if", "what", "how"):
        return True
    opens_clause = not before.isalpha() or before in ("but", "and", "also")
    return opens_clause and (after in _CITATION_OPENERS or not (after.islower() or after == "I"))
