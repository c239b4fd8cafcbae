"""The `verb_pair_similarity` component."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from thinc.api import Optimizer

from spacy_lecove.datasets.pairs import Pair, Use
from spacy_lecove.engine.scorer import SIMILAR, Pairing, Scorer
from spacy_lecove.evaluation.metrics import precision_recall_f
from spacy_lecove.fusion.fit import cross_entropy, targets_of
from spacy_lecove.fusion.network import build_network, seed_weights
from spacy_lecove.pipeline import storage
from spacy_lecove.pipeline.component import Prediction, VerbComponent
from spacy_lecove.pipeline.gold import gold_pairs
from spacy_lecove.wordnet.measures import Floats


class VerbPairSimilarity(VerbComponent, TrainablePipe):  # type: ignore[misc]
    """Pairs each verb with those of nearby sentences, and scores whether they mean the same.

        nlp.add_pipe("verb_pair_similarity")
        nlp("Lee argues that counsel erred. The State contends otherwise.")._.verb_pairs

    Extensions: `doc._.verb_pairs` and `span._.verb_pairs`, and all of `verb_context_vectors`,
    whose work this does when that component is absent.

    Settings:
        window: how many sentences apart two verbs may be, counting those that hold a verb.
        same_sentence: whether to pair the verbs of one sentence too.
        threshold: the lowest score that is similar (default: the model's own).
        keep: "matches" for similar and opposite pairs, or "all".
        min_wup: score only pairs above this Wu-Palmer similarity (the paper's is 0.75).
        model: a model folder (default: the bundled one).
        threads: for the encoder (default: every core).

    Training updates the fusion network. The encoder is frozen, so features are computed once.
    """

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: str | None,
        threads: int | None,
        pairing: Pairing,
        threshold: float | None,
    ) -> None:
        self.vocab, self.name, self.pairing = nlp.vocab, name, pairing
        self.cfg: dict[str, Any] = {}
        self._features: dict[tuple[Use, Use], Floats] = {}
        self._set_up(nlp, model, threads, threshold)

    def _adopt(self, scorer: Scorer) -> Scorer:
        self.model, self._features = scorer.network, {}
        return super()._adopt(scorer)

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        """Find the verbs, unless they were just found, and score the pairs."""
        docs, engine = list(docs), self.engine
        known = [storage.unpaired_verbs(doc, engine.model.encoder_id) for doc in docs]
        new = iter(super().predict(d for d, v in zip(docs, known, strict=True) if v is None))
        found = [next(new) if verbs is None else Prediction([], verbs) for verbs in known]
        return [item._replace(scores=engine.match(item.verbs, self.pairing)) for item in found]

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        hidden: list[int] | None = None,
    ) -> None:
        """Keep the model's weights or, given `hidden` layer sizes, start a new network."""
        manifest = self.engine.model.manifest
        if hidden is not None:
            network = build_network(len(manifest.features), hidden, len(manifest.outputs))
            seeded = seed_weights(network, np.random.randint(1 << 31))  # follows spaCy's seed
            self._adopt(replace(self.engine, network=seeded))

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from the labelled pairs alone: an unlabelled pair is not a negative."""
        examples = list(examples)
        validate_examples(examples, "VerbPairSimilarity.update")
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if pairs := gold_pairs(examples):
            logits, backward = self.engine.network.begin_update(self._features_of(pairs))
            loss, gradient = self.get_loss(examples, logits)
            backward(gradient)
            losses[self.name] += loss
            if sgd:
                self.finish_update(sgd)
        return losses

    def get_loss(self, examples: Iterable[Example], scores: Floats) -> tuple[float, Floats]:
        """Binary cross-entropy of the logits for the examples' labelled pairs."""
        return cross_entropy(scores, targets_of(gold_pairs(examples), scores.shape[1]))

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, float | None]:
        """Precision, recall and F for the similar class, over the labelled pairs."""
        keys = ["verb_pairs_p", "verb_pairs_r", "verb_pairs_f"]
        if not (pairs := gold_pairs(examples)):
            return dict.fromkeys(keys)
        predicted = self.engine.decide(self._features_of(pairs))[1] == SIMILAR
        truth = np.array([pair.label == 1 for pair in pairs])
        return dict(zip(keys, precision_recall_f(truth, predicted), strict=True))

    def _features_of(self, pairs: list[Pair]) -> Floats:
        if new := [pair for pair in pairs if (pair.a, pair.b) not in self._features]:
            rows = self.engine.score_given(new)[1].features
            self._features |= {(p.a, p.b): row for p, row in zip(new, rows, strict=True)}
        return np.stack([self._features[pair.a, pair.b] for pair in pairs])
