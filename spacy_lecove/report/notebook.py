"""The HTML view of one Doc."""

from html import escape

from spacy.tokens import Doc, Span

from spacy_lecove.errors import InputError
from spacy_lecove.pipeline import storage
from spacy_lecove.report.page import LOWEST_SCORE, Link, View, page


class Page(str):
    """A whole HTML page. A notebook shows it in a frame of its own."""

    def _repr_html_(self) -> str:
        style = "width:100%;height:34rem;border:1px solid #ccc"
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{escape(self)}"></iframe>'


def render(doc: Doc | Span, title: str = "") -> Page:
    """The text with its verbs marked and their matches a click away.

    The slider goes below the pipeline's threshold only if it ran with `keep="all"`.
    """
    if storage.read_model(doc[:]) is None:
        raise InputError("this Doc has no verbs stored; run it through verb_pair_similarity first")
    verbs, pairs = storage.read_spans(doc), storage.read_pairs(doc)
    numbers = {verb.start: number for number, verb in enumerate(verbs)}
    threshold = storage.read_threshold(doc.doc)
    links = [
        Link(numbers[p.a.start], numbers[p.b.start], p.score, p.relation, [*p.features.values()])
        for p in pairs
        if p.a.start in numbers and p.b.start in numbers
        if p.relation != "different" or p.score >= LOWEST_SCORE
    ]
    shift = doc[:].start_char
    view = View(title, doc.text, [(v.start_char - shift, v.end_char - shift) for v in verbs], links)
    lowest = LOWEST_SCORE if any(pair.relation == "different" for pair in pairs) else threshold
    return Page("".join(page([view], list(pairs[0].features) if pairs else [], threshold, lowest)))
