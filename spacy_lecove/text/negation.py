"""Whether a verb is negated, from the words before it."""

_AUXILIARIES = frozenset(
    "am is are was were be been being have has had having do does did "
    "can could may might must shall should will would need ought".split()
)
_NEGATORS = frozenset({"not", "never", "cannot", "neither", "nor", "without", "hardly", "scarcely"})
_ADVERBS = frozenset(
    "also always even ever yet now then thus therefore however still itself himself herself "
    "themselves first further again once before otherwise often so longer".split()
)
_FOCUS = frozenset({"only", "just", "merely", "simply", "solely"})
_FAILURES = ("fail", "refus", "declin", "neglect", "omit", "unable", "inability", "unwilling")
_NO_SUBJECT = frozenset({"no", "nobody", "none", "nothing", "neither"})
_CLAUSE_WORDS = frozenset(
    "that which who whom whose where when because if to for and but than as".split()
)
_SUBJECT_WORDS = 6
_ASIDE_WORDS = 5
_MAX_DEPTH = 4


def is_negated(words: list[str], verbs: set[int], at: int, depth: int = 0) -> bool:
    """Judge `words[at]` in a lower-case sentence. `verbs` holds the places of its verbs.

    "could not show", "failed to prove", "never returned" and "no court has held" are negated;
    "not only argued" and "did not fail to prove" are not.
    """
    if depth > _MAX_DEPTH:
        return False
    place = _skip_back(words, at)
    word = words[place] if place >= 0 else ""
    if (
        word in _NEGATORS
        or _is_contraction(words, place)
        or words[place : place + 2] == ["no", "longer"]
    ):
        return not (word == "not" and _is_focus(words, place))
    if word == "to" and place:
        governor = _skip_back(words, place)
        if words[governor] in ("not", "never"):
            return not _is_focus(words, governor)
        if words[governor].startswith(_FAILURES) or words[governor] == "yet":
            return not is_negated(words, verbs, governor, depth + 1)
        return words[governor] == "able" and is_negated(words, verbs, governor, depth + 1)
    if word == "or":
        partner = next((v for v in range(place - 1, place - 6, -1) if v in verbs), None)
        return partner is not None and is_negated(words, verbs, partner, depth + 1)
    return _has_negative_subject(words, verbs, place)


def _skip_back(words: list[str], at: int) -> int:
    """The last word before `at` that is not an auxiliary, an adverb or a short aside."""
    place = at - 1
    while place >= 0:
        word = words[place]
        if word == "," and "," in (aside := words[max(place - _ASIDE_WORDS, 0) : place]):
            opening = place - 1 - aside[::-1].index(",")
            if not opening or words[opening - 1] not in _NEGATORS | _AUXILIARIES:
                break
            place = opening
        elif not (word in _AUXILIARIES or word == '"' or _is_adverb(word)):
            break
        place -= 1
    return place


def _is_adverb(word: str) -> bool:
    return word in _ADVERBS or word in _FOCUS or (word.endswith("ly") and word not in _NEGATORS)


def _is_contraction(words: list[str], place: int) -> bool:
    return place >= 2 and words[place - 1 : place + 1] == ["'", "t"]


def _is_focus(words: list[str], place: int) -> bool:
    """ "Not only argued" affirms the arguing, as does "whether or not"."""
    return words[place + 1] in _FOCUS or words[max(place - 2, 0) : place] == ["whether", "or"]


def _has_negative_subject(words: list[str], verbs: set[int], last: int) -> bool:
    """ "No court has held", or an inverted "nor did he show", whose subject ends at `last`."""
    for place in range(last, max(last - _SUBJECT_WORDS, -1), -1):
        word = words[place]
        if place in verbs or word in _CLAUSE_WORDS or not (word.isalnum() or word in "'-"):
            return False
        inverted = place < last and words[place + 1] in _AUXILIARIES
        if inverted and word in ("nor", "never", "neither"):
            return True
        if word in _NO_SUBJECT:
            before = words[place - 1] if place else "."
            begins_clause = before in _CLAUSE_WORDS - {"to", "for"} or not before.isalpha()
            return begins_clause and words[place + 1] not in ("doubt", "matter", "less", "later")
    return False
