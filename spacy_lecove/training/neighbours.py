"""Builds the bundled sense2vec table and the thesaurus over it."""

from contextlib import nullcontext
from typing import Any

import numpy as np
import torch
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from spacy_lecove.files import replacing
from spacy_lecove.fusion.network import dump_network
from spacy_lecove.tables.table import Table, unit_rows
from spacy_lecove.tables.thesaurus import WORDNET_POS, Thesaurus
from spacy_lecove.training.device import best_device, mixed_precision
from spacy_lecove.training.papers.lexicon import report_rankings
from spacy_lecove.training.project import Project
from spacy_lecove.training.ranker import Query, cross_validate, fit_ranker, read_concepts
from spacy_lecove.training.table_formats import save_table
from spacy_lecove.training.wordnet import open_wordnet
from spacy_lecove.wordnet.measures import Floats

_DEFINITIONS = 2
_LEAST_UNLISTED = 50


def build_thesaurus(project: Project) -> None:
    settings, wordnet = project.config["thesaurus"], project.lemmatizer.wordnet
    table = _content_words(project, project.table(settings["table"]), settings["words"])
    words = [key.rpartition("|")[0] for key in table.keys]
    lemmas, encoder = project.table("ll"), project.pretrained("encoder")
    spaces: dict[str, Any] = {
        "lemma": lemmas.units[[lemmas.find(word, "lemma") for word in words]],
        "word": _embed(encoder, words),
        "definition": _embed(encoder, _defined(project, table.keys)),
    }
    spaces = {name: _compact(space, settings["width"]) for name, space in spaces.items()}
    thesaurus, concepts = Thesaurus(table, spaces, wordnet), read_concepts(project.path("concepts"))
    queries = [Query(*thesaurus.candidates(w), golden) for w, golden in tqdm(concepts.items())]
    rankings = {"Bundled thesaurus": cross_validate(queries, settings)}
    report_rankings(project, "thesaurus", list(concepts.values()), rankings)
    with replacing(project.work / "words") as draft:
        save_table(table, draft / "tables" / "sense2vec")
        np.savez_compressed(draft / "thesaurus.npz", **spaces)
        (draft / "thesaurus-ranker.npz").write_bytes(dump_network(fit_ranker(queries, settings)))


def _content_words(project: Project, table: Table, count: int) -> Table:
    """The commonest nouns, verbs, adjectives and adverbs, less rare ones that WordNet lacks."""

    def is_kept(key: str, frequency: int) -> bool:
        word, _, tag = key.rpartition("|")
        if tag not in WORDNET_POS or len(word) < 2:
            return False
        is_listed = word in project.lemmatizer.wordnet.words(WORDNET_POS[tag])
        is_new = len(word) > 4 and not project.lemmatizer.is_known(word)
        return is_listed or (is_new and frequency >= _LEAST_UNLISTED)

    keys = [key for key, n in zip(table.keys, table.counts, strict=True) if is_kept(key, n)]
    return table.select(keys[:count])


def _defined(project: Project, keys: list[str]) -> list[str]:
    """Each word with its first definitions and, if WordNet has one, its definition in law."""
    has_data = project.config["paths"]["nltk_data"]
    texts = []
    with open_wordnet(project.path("nltk_data")) if has_data else nullcontext() as wordnet:
        for word, _, tag in (key.rpartition("|") for key in keys):
            synsets = wordnet.synsets(word, WORDNET_POS[tag]) if wordnet else []
            legal = [s for s in synsets if any(d.name() == "law.n.01" for d in s.topic_domains())]
            chosen = list(dict.fromkeys([*legal[:1], *synsets]))[:_DEFINITIONS]
            texts.append(f"{word}: {'; '.join(synset.definition() for synset in chosen)}")
    return texts


@torch.no_grad()
def _embed(name: str, texts: list[str], batch_size: int = 128) -> Floats:
    device, tokenizer = best_device(), AutoTokenizer.from_pretrained(name)
    model = AutoModel.from_pretrained(name).to(device)
    order, vectors = np.argsort([len(text) for text in texts]), []
    for first in tqdm(range(0, len(texts), batch_size), "Embedding words"):
        batch = [texts[number] for number in order[first : first + batch_size]]
        inputs = tokenizer(batch, padding=True, truncation=True, max_length=48, return_tensors="pt")
        with mixed_precision(device):
            states = model(**inputs.to(device)).last_hidden_state.float()
        vectors.append((states * inputs["attention_mask"][..., None]).sum(1).cpu().numpy())
    return unit_rows(np.concatenate(vectors)[order.argsort()])


def _compact(vectors: Floats, width: int) -> Any:
    """The main principal components, as int8."""
    centred = vectors - vectors.mean(0)
    reduced = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -width:]
    return np.rint(reduced * 127 / np.abs(reduced).max(1, keepdims=True).clip(1e-9)).astype(np.int8)
