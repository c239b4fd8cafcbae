"""Each of the first paper's models' cosines for given pairs."""

from collections.abc import Sequence

import numpy as np

from spacy_lecove.datasets.pairs import Pair
from spacy_lecove.encoders.transformer import TransformerEncoder
from spacy_lecove.engine.finder import Finder
from spacy_lecove.engine.folder import open_model
from spacy_lecove.files import replacing
from spacy_lecove.fingerprints import fingerprint
from spacy_lecove.fusion.features import Resources, compute_features
from spacy_lecove.text.verbs import Verbs
from spacy_lecove.training.project import Project
from spacy_lecove.wordnet.measures import Floats


class Cosines:
    def __init__(self, project: Project, pairs: list[Pair]) -> None:
        self.project, self.uses = project, [use for pair in pairs for use in (pair.a, pair.b)]
        self.verbs: Verbs = Finder(open_model()).mark(self.uses)

    def static(self, features: Sequence[str]) -> dict[str, Floats]:
        """Features that need no context: `llr`, and `<table>_cosine`."""
        kinds = self.project.table_kinds(features)
        resources = Resources(self.project.work, self.project.lemmatizer.wordnet, kinds)
        first = np.arange(0, len(self.uses), 2)
        values = compute_features(features, resources, self.verbs, first, first + 1)
        return dict(zip(features, values.T, strict=True))

    def contextual(self, model: str) -> dict[str, Floats]:
        """A transformer's cosines by pooling. They are slow, so they are kept between runs."""
        path = self.project.cached(model, fingerprint(ascii(self.uses)))
        if not path.exists():
            encoder = TransformerEncoder(model)
            vectors = Finder(open_model(), encoder=encoder).mark(self.uses).vectors.astype("f4")
            improved = (vectors[::2] * vectors[1::2]).sum(1)
            # The two poolings differ only for a split word, which has no plain vector.
            whole = np.array([encoder.count_pieces(verb.form) == 1 for verb in self.verbs.items])
            with replacing(path) as draft:
                np.savez(draft, improved=improved, plain=improved * (whole[::2] & whole[1::2]))
        with np.load(path) as kept:
            return dict(kept)
