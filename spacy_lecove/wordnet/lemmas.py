"""Base forms, from WordNet's word lists and suffix rules."""

import re
from functools import lru_cache

from spacy_lecove.wordnet.graph import PARTS_OF_SPEECH, WordNet

_SUFFIXES = {
    "v": [("s", ""), ("ies", "y"), ("es", ""), ("ied", "y"), ("ed", "e"), ("ed", "")]
    + [("ing", "e"), ("ing", "")],
    "n": [("s", ""), ("ies", "y"), ("es", ""), ("men", "man")],
    "a": [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
    "r": [],
}
_DOUBLED = re.compile(r"(.+([^aeiou]))\2(?:ed|ing)")
_SILENT_E = re.compile(r"(?:[iy][sz]|[^aeo]at|[cuv]|[^n]g|[^aeiou][aiou][dkmr]|[^aeioulr]l|in)$")
_VERB_ENDING = re.compile(r"...(?:ed|ing|(?:i[sz]e|ate)s?|if(?:y|ies))$")
# Forms that WordNet lacks, or reads in a way that opinions never mean.
_VERB_FORMS = {"pled": "plead", "s": "be", "re": "be", "m": "be", "ve": "have", "d": "have"}


class Lemmatizer:
    """Lemmas of lower-case words."""

    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.verb = lru_cache(maxsize=1 << 15)(self._verb)
        self.could_be_verb = lru_cache(maxsize=1 << 16)(self._could_be_verb)

    def bases(self, form: str, pos: str) -> list[str]:
        """The words that `form` may be an inflection of."""
        if irregular := self.wordnet.irregular.get((form, pos)):
            return irregular
        stems = [form.removesuffix(old) + new for old, new in _SUFFIXES[pos] if form.endswith(old)]
        if pos == "v" and (doubled := _DOUBLED.fullmatch(form)):
            stems.append(doubled[1])
        return [stem for stem in stems if stem in self.wordnet.words(pos)]

    def is_known(self, form: str) -> bool:
        """Whether the form belongs to any word in WordNet."""
        return any(form in self.wordnet.words(p) or self.bases(form, p) for p in PARTS_OF_SPEECH)

    def is_verb(self, lemma: str) -> bool:
        return lemma in self.wordnet.words("v")

    def _could_be_verb(self, form: str) -> bool:
        return self.is_verb(self.verb(form, True)) or bool(_VERB_ENDING.search(form))

    def _verb(self, form: str, inflected: bool) -> str:
        """A verb's lemma: "found" is "find" when inflected, and "found" when not."""
        if form in _VERB_FORMS:
            return _VERB_FORMS[form]
        if self.is_verb(form) and (not inflected or form.endswith("eed")):
            return form
        if bases := self.bases(form, "v"):
            return max(bases, key=lambda base: self.wordnet.frequency(base, "v"))
        return form if self.is_verb(form) else _guess_verb(form)


def _guess_verb(form: str) -> str:
    """The likely lemma of a verb that WordNet lacks, such as "mirandized"."""
    if len(form) < 5:
        return form
    if form.endswith(("ies", "ied")):
        return form[:-3] + "y"
    if (doubled := _DOUBLED.fullmatch(form)) and doubled[2] not in "lsf":
        return doubled[1]
    if form.endswith(("ed", "ing")):
        stem = form[:-2] if form.endswith("ed") else form[:-3]
        return stem + "e" if _SILENT_E.search(stem) else stem
    if form.endswith(("sses", "shes", "ches", "xes")):
        return form[:-2]
    return form if form.endswith("ss") else form.removesuffix("s")
