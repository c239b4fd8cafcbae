"""An untrained BERT, small enough to try every step offline in seconds."""

from pathlib import Path
from typing import Any

import torch
from transformers import BertConfig, BertForPreTraining, BertTokenizer

from spacy_lecove.engine.folder import BUNDLED
from spacy_lecove.files import replacing


def make_tiny_bert(folder: Path) -> Path:
    if not folder.exists():
        pieces = (BUNDLED / "encoder" / "vocab.txt").read_text("utf-8").split("\n")
        sizes: dict[str, Any] = {
            "hidden_size": 64,
            "intermediate_size": 64,
            "num_attention_heads": 2,
        }
        torch.manual_seed(0)
        with replacing(folder) as draft:
            BertForPreTraining(BertConfig(num_hidden_layers=4, **sizes)).save_pretrained(draft)
            vocabulary = {piece: number for number, piece in enumerate(pieces)}
            BertTokenizer(vocab=vocabulary, model_max_length=512).save_pretrained(draft)
    return folder
