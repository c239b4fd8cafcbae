"""Tunes the encoder on labelled pairs, general-English senses and a teacher's tags at once."""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, normalize

from spacy_lecove.datasets.pairs import VOTES, Pair
from spacy_lecove.encoders.wordpieces import Wordpieces
from spacy_lecove.files import replacing
from spacy_lecove.training.device import best_device, mixed_precision
from spacy_lecove.training.encoder.batches import ROW, Batch, Place, Sampler, pack
from spacy_lecove.training.encoder.senses import Senses
from spacy_lecove.training.encoder.sentences import Sentence
from spacy_lecove.training.encoder.student import Student
from spacy_lecove.training.loop import Loop

_OWN_SCALE, _ALL_SCALE, _ALL_WEIGHT = 8, 20, 0.3
MATCH_TARGETS = {"similar": 1.0, "related": 0.1, "dissimilar": 0.03}


@dataclass(frozen=True)
class Tuning:
    """A stage of tuning. The three sizes are per step."""

    steps: int
    rate: float
    paired_verbs: int
    sense_sentences: int
    whole_sentences: int
    sense_weight: float
    #: How many of the lowest layers to keep; by default, all.
    layers: int | None = None
    seed: int = 0


def tune_encoder(
    start: str,
    pairs: list[Pair],
    senses: Senses,
    sentences: dict[str, Sentence],
    settings: Tuning,
    output: Path,
) -> None:
    """Tune from `start`: a Hugging Face BERT, or the output of an earlier stage."""
    torch.manual_seed(settings.seed)
    device = best_device()
    is_tuned = (Path(start) / "student.safetensors").exists()
    student = (
        Student.load(Path(start))
        if is_tuned
        else Student.from_pretrained(start, len(senses.glosses))
    ).to(device)
    student.keep_layers(settings.layers)
    with tempfile.TemporaryDirectory() as scratch:
        wordpieces = student.wordpieces(Path(scratch))
    if senses.glosses and not is_tuned:
        student.senses.data = _embed_glosses(student, wordpieces, senses.glosses)
    heads = [p for name, p in student.named_parameters() if not name.startswith(("body", "senses"))]
    groups: list[dict[str, Any]] = [
        {"params": list(student.body.parameters())},
        {"params": heads, "lr": 5 * settings.rate},
        # A large epsilon keeps senses that no example has from drifting off their glosses.
        {"params": [student.senses], "lr": 2 * settings.rate, "eps": 1e-4},
    ]
    optimizer = torch.optim.AdamW(groups, settings.rate, weight_decay=0.01, fused=True)
    job = repr((start, len(pairs), settings))
    loop = Loop(student, optimizer, settings.steps, output.with_suffix(".checkpoint"), job)
    sampler = Sampler(sentences, pairs, senses.uses, settings.seed + loop.done)

    def losses() -> dict[str, Tensor]:
        sizes = settings.paired_verbs, settings.sense_sentences, settings.whole_sentences
        batch = sampler.draw(*sizes)
        packed, numbers, tags = sampler.read(batch, wordpieces)
        with mixed_precision(device):
            words = student(packed).float()
        vectors = normalize(words)
        parts = _pair_losses(student, batch, vectors, numbers)
        parts["tags"] = 2 * cross_entropy(student.tagger(words), torch.tensor(tags, device=device))
        if batch.senses:
            parts["senses"] = settings.sense_weight * _sense_loss(student, batch, vectors, numbers)
        return parts

    for _ in loop.run("Tuning the encoder", losses):
        pass
    with replacing(output) as draft:
        student.cpu().save(draft)


def _pair_losses(
    student: Student, batch: Batch, vectors: Tensor, numbers: dict[Place, int]
) -> dict[str, Tensor]:
    a = vectors[[numbers[edge.a] for edge in batch.edges]]
    b = vectors[[numbers[edge.b] for edge in batch.edges]]
    relations = [edge.relation for edge in batch.edges]
    targets = a.new_tensor([MATCH_TARGETS.get(relation, 0) for relation in relations])
    weights = a.new_tensor([edge.weight for edge in batch.edges])
    weights /= weights.sum()
    allowed = [
        [vote == relation or (relation == "dissimilar" and vote != "similar") for vote in VOTES]
        for relation in relations
    ]
    logits = student.match((a * b).sum(1))
    return {
        "match": binary_cross_entropy_with_logits(logits, targets, weights, reduction="sum"),
        "votes": 0.5 * _surprise(student.relate(a, b), a.new_tensor(allowed).bool()) @ weights,
    }


def _surprise(logits: Tensor, allowed: Tensor) -> Tensor:
    """For each row, how unlikely it is that the answer is any of the allowed ones."""
    return -logits.float().log_softmax(1).masked_fill(~allowed, -1e4).logsumexp(1)


def _sense_loss(
    student: Student, batch: Batch, vectors: Tensor, numbers: dict[Place, int]
) -> Tensor:
    """Among all senses, which joins synonyms, and among the lemma's, which needs context."""
    with mixed_precision(vectors.device):
        cosines = student.sense_cosines(vectors[[numbers[place] for place, _ in batch.senses]])
    allowed, rivals = torch.zeros(2, *cosines.shape, dtype=torch.bool, device=cosines.device)
    for row, (_, use) in enumerate(batch.senses):
        allowed[row, list(use.senses)] = rivals[row, [*use.senses, *use.rivals]] = True
    among_own = _surprise((_OWN_SCALE * cosines.float()).masked_fill(~rivals, -1e4), allowed)
    return (_ALL_WEIGHT * _surprise(_ALL_SCALE * cosines.float(), allowed) + among_own).mean()


@torch.no_grad()
def _embed_glosses(student: Student, wordpieces: Wordpieces, glosses: list[str]) -> Tensor:
    means = []
    for first in range(0, len(glosses), 128):
        texts = [re.findall(r"\w+|\S", gloss)[: ROW // 3] for gloss in glosses[first : first + 128]]
        with mixed_precision(student.scale.device):
            words = student(pack([wordpieces.of_words(text) for text in texts])).float()
        means += [part.mean(0) for part in words.split([len(text) for text in texts])]
    vectors = torch.stack(means)
    return normalize(vectors - vectors.mean(0))
