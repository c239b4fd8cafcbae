"""The encoder while it is tuned: a BERT body with heads for tags, senses and pairs."""

from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import AutoTokenizer, BertConfig, BertModel

from spacy_lecove.datasets.pairs import VOTES
from spacy_lecove.encoders.wordpieces import Wordpieces
from spacy_lecove.text.tags import Tag
from spacy_lecove.training.encoder.batches import Packed

PAIR_WIDTH = 96
# Dropout costs a third of a CPU step; cropping and the mix of tasks regularise instead.
_NO_DROPOUT: dict[str, Any] = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}


class Student(nn.Module):
    """Token type 1 marks capitalised words, as nothing here reads sentence pairs."""

    def __init__(self, body: BertModel, vocabulary: list[str], senses: int) -> None:
        super().__init__()
        width = body.config.hidden_size
        body.set_attn_implementation("eager")  # on a CPU, the fused backward pass is slower
        self.body = body
        self.vocabulary = vocabulary
        self.tagger = nn.Linear(width, len(Tag))
        self.senses = nn.Parameter(torch.zeros(senses, width))
        self.scale = nn.Parameter(torch.tensor([10.0, 0.55]))
        self.pair_hidden = nn.Linear(2 * width, PAIR_WIDTH)
        self.pair_output = nn.Linear(PAIR_WIDTH, len(VOTES))

    @classmethod
    def from_pretrained(cls, name: str, senses: int) -> "Student":
        body = BertModel.from_pretrained(name, add_pooling_layer=False, **_NO_DROPOUT)
        types = body.embeddings.token_type_embeddings.weight.data
        types[1] = types[0]
        ids = AutoTokenizer.from_pretrained(name).get_vocab()
        return cls(body, sorted(ids, key=ids.__getitem__), senses)

    @classmethod
    def load(cls, folder: Path) -> "Student":
        weights = load_file(folder / "student.safetensors")
        body = BertModel(BertConfig.from_pretrained(folder), add_pooling_layer=False)
        vocabulary = (folder / "vocab.txt").read_text("utf-8").split("\n")
        student = cls(body, vocabulary, len(weights["senses"]))
        student.load_state_dict(weights)
        return student

    def keep_layers(self, count: int | None) -> None:
        self.body.encoder.layer = self.body.encoder.layer[:count]
        self.body.config.num_hidden_layers = len(self.body.encoder.layer)

    def save(self, folder: Path) -> None:
        self.body.config.save_pretrained(folder)
        self.wordpieces(folder)
        save_file(self.state_dict(), folder / "student.safetensors")

    def wordpieces(self, folder: Path) -> Wordpieces:
        """Write the vocabulary to a folder, and open it."""
        (folder / "vocab.txt").write_text("\n".join(self.vocabulary), "utf-8")
        return Wordpieces(folder / "vocab.txt")

    def forward(self, packed: Packed) -> Tensor:
        """Each word's mean wordpiece in the last layer."""
        ids, capitals, positions, segments, words = (
            torch.from_numpy(array).to(self.scale.device) for array in packed
        )
        apart = segments[:, None, :, None] != segments[:, None, None, :]
        mask = -1e4 * apart.to(torch.get_autocast_dtype(ids.device.type))
        inputs = self.body.embeddings(ids, token_type_ids=capitals, position_ids=positions)
        hidden = self.body.encoder(inputs, attention_mask=mask).last_hidden_state.flatten(0, 1)
        counts = torch.bincount(words.flatten())
        sums = hidden.new_zeros(len(counts), hidden.shape[1]).index_add(0, words.flatten(), hidden)
        means: Tensor = sums[:-1] / counts[:-1, None]
        return means

    def match(self, cosines: Tensor) -> Tensor:
        """The logit of a similar meaning."""
        return self.scale[0] * (cosines - self.scale[1])

    def relate(self, a: Tensor, b: Tensor) -> Tensor:
        """Logits over `VOTES`, the same whichever unit vector comes first."""
        width = a.shape[1]
        joined = torch.cat([a * b * width, (a - b).abs() * width**0.5], dim=1)
        logits: Tensor = self.pair_output(self.pair_hidden(joined).relu())
        return logits

    def sense_cosines(self, vectors: Tensor) -> Tensor:
        return vectors @ nn.functional.normalize(self.senses).T
