"""BERT(L): BERT adapted to criminal cases with masked-LM and next-sentence loss."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from transformers import AutoTokenizer, BertForPreTraining, DataCollatorForLanguageModeling

from spacy_lecove.datasets.criminal import is_criminal
from spacy_lecove.errors import InputError
from spacy_lecove.files import replacing
from spacy_lecove.opinions import Opinion
from spacy_lecove.text.sentences import split_sentences
from spacy_lecove.training.device import best_device, mixed_precision
from spacy_lecove.training.loop import Loop

LEAST_TOKENS = 5
#: One case in this many is held out for Table 3.
_HELD_OUT = 10
_SORTED_BATCHES = 20


@dataclass(frozen=True)
class Adaptation:
    sentences: int
    steps: int
    batch_size: int
    max_length: int
    rate: float
    evaluation_batches: int
    seed: int = 0


def criminal_sentences(opinions: Iterable[Opinion], count: int) -> list[list[str]]:
    """Case by case, the sentences of five tokens or more, until there are enough."""
    cases, total = [], 0
    for text in (opinion.text for opinion in opinions if is_criminal(opinion.text)):
        tokens = (text[start:end].split() for start, end in split_sentences(text))
        if len(case := [" ".join(words) for words in tokens if len(words) >= LEAST_TOKENS]) > 1:
            cases.append(case)
            if (total := total + len(case)) >= count:
                break
    if len(cases) < 2:
        raise InputError(f"the corpus has {len(cases)} criminal cases; BERT(L) needs two or more")
    return cases


def adapt_bert(
    name: str, cases: list[list[str]], settings: Adaptation, output: Path
) -> dict[int, dict[str, float]]:
    """Write the adapted model, and return Table 3: held-out metrics at the first and last step."""
    torch.manual_seed(settings.seed)
    device, tokenizer = best_device(), AutoTokenizer.from_pretrained(name)
    model: Any = BertForPreTraining.from_pretrained(name, attn_implementation="eager")
    held_out = _batches(cases[::_HELD_OUT], tokenizer, settings, settings.seed)
    tests = list(islice(held_out, settings.evaluation_batches))
    optimizer = torch.optim.AdamW(model.to(device).parameters(), settings.rate, fused=True)
    job = repr((name, len(cases), settings))
    loop = Loop(model, optimizer, settings.steps, output.with_suffix(".checkpoint"), job)
    training = [case for number, case in enumerate(cases) if number % _HELD_OUT]
    batches = _batches(training, tokenizer, settings, settings.seed + loop.done)

    def losses() -> dict[str, Tensor]:
        return {task: cross_entropy(*both) for task, both in _predict(model, next(batches)).items()}

    for step in loop.run("Adapting BERT", losses):
        if step in (1, settings.steps):
            loop.notes[step] = _evaluate(model, tests)
    with replacing(output) as draft:
        model.bert.save_pretrained(draft)
        tokenizer.save_pretrained(draft)
    return loop.notes


def _batches(
    cases: list[list[str]], tokenizer: Any, settings: Adaptation, seed: int
) -> Iterator[Any]:
    """Endless masked sentence pairs, half of them consecutive, batched by length."""
    draw, size = random.Random(seed), settings.batch_size
    following = [pair for case in cases for pair in pairwise(case)]
    mask = DataCollatorForLanguageModeling(tokenizer)
    while True:
        items = []
        for first, second in draw.choices(following, k=size * _SORTED_BATCHES):
            is_random = draw.random() < 0.5
            second = draw.choice(draw.choice(cases)) if is_random else second
            item = tokenizer(first, second, truncation=True, max_length=settings.max_length)
            items.append({**item, "next_sentence_label": int(is_random)})
        items.sort(key=lambda item: len(item["input_ids"]))
        for number in draw.sample(range(_SORTED_BATCHES), _SORTED_BATCHES):
            yield mask(items[number * size : (number + 1) * size])


def _predict(model: Any, batch: Any) -> dict[str, tuple[Tensor, Tensor]]:
    """Logits and answers by task. Only masked places go through the costly output layer."""
    inputs = {name: tensor.to(model.device) for name, tensor in batch.items()}
    words, follows = inputs.pop("labels"), inputs.pop("next_sentence_label")
    with mixed_precision(model.device):
        states = model.bert(**inputs)
        logits = model.cls(states.last_hidden_state[words >= 0], states.pooler_output)
    return {
        "Masked LM": (logits[0].float(), words[words >= 0]),
        "Next sentence": (logits[1].float(), follows),
    }


@torch.no_grad()
def _evaluate(model: Any, batches: list[Any]) -> dict[str, float]:
    model.eval()
    results, metrics = [_predict(model, batch) for batch in batches], {}
    for task in results[0]:
        logits, answers = map(torch.cat, zip(*(result[task] for result in results), strict=True))
        metrics[f"{task} accuracy"] = (logits.argmax(1) == answers).float().mean().item()
        metrics[f"{task} loss"] = cross_entropy(logits, answers).item()
    return metrics
