"""The `verb_context_vectors` component."""

from spacy.language import Language
from spacy.pipeline import Pipe

from spacy_lecove.pipeline.component import VerbComponent


class VerbContextVectors(VerbComponent, Pipe):
    """Finds the lexical verbs, and gives each a vector for its meaning in context.

        nlp.add_pipe("verb_context_vectors")
        [verb._.verb_lemma for verb in nlp("The court set aside the verdict.")._.verbs]

    Extensions: `doc._.verbs`, and on each verb `verb_vector`, `verb_lemma`, `verb_negated` and
    `verb_similarity(other)`.

    Settings: `model`, a model folder (default: the bundled one); `threads` (default: every core).
    """

    def __init__(self, nlp: Language, name: str, model: str | None, threads: int | None) -> None:
        self.name = name
        self._set_up(nlp, model, threads)
