"""What the two components share: their model, streaming, and being saved."""

import copyreg
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Self

import srsly
from spacy.language import Language
from spacy.tokens import Doc

from spacy_lecove.engine.finder import Finder, Passage
from spacy_lecove.engine.scorer import Scorer, Scores, check_share
from spacy_lecove.errors import InputError
from spacy_lecove.parallel import grouped, run_ahead
from spacy_lecove.pipeline import storage
from spacy_lecove.pipeline.compare import remember
from spacy_lecove.pipeline.host import passage_of, set_sentences
from spacy_lecove.text.verbs import Verbs

FORMAT = 1
_GROUP_TOKENS = 8000


class Prediction(NamedTuple):
    sentences: list[tuple[int, int]]
    verbs: Verbs
    scores: Scores | None = None


class VerbComponent:
    """Mixed into a spaCy `Pipe`. Saving copies the whole model, so no upgrade alters it."""

    name: str
    get_error_handler: Any

    def _set_up(
        self, nlp: Language, source: str | None, threads: int | None, threshold: float | None = None
    ) -> None:
        if threads is not None and threads < 1:
            raise InputError(f"threads is {threads}; use 1 or more")
        check_share("threshold", threshold)
        self.nlp, self.source, self.threads, self._threshold = nlp, source, threads, threshold
        self._scorer: Scorer | None = None
        # A saved pipeline may name a folder that is gone; its own copy is about to be loaded.
        if source is None or Path(source).exists():
            self._adopt(Scorer.open(source, threshold))

    @property
    def engine(self) -> Scorer:
        """The model folder, fusion network and threshold in use."""
        return self._scorer or self._adopt(Scorer.open(self.source, self._threshold))

    def _adopt(self, scorer: Scorer) -> Scorer:
        self._scorer = scorer
        remember(scorer)
        return scorer

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Work on two groups at a time, so that one's Python runs while the other is encoded."""
        with ThreadPoolExecutor(2) as pool:
            groups = grouped(stream, len, _GROUP_TOKENS, batch_size)
            for docs, future in run_ahead(
                lambda group: pool.submit(self.predict, group), groups, 2
            ):
                # After a failure, each Doc is tried alone, so that only the bad one is lost.
                failed = future.exception() is not None
                for number, doc in enumerate(docs):
                    try:
                        found = self.predict([doc]) if failed else [future.result()[number]]
                        self.set_annotations([doc], found)
                    except Exception as error:
                        self.get_error_handler()(self.name, self, [doc], error)
                    else:
                        yield doc

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        """Find and encode the verbs, without changing the Docs."""
        passages: list[Passage] = [passage_of(doc) for doc in docs]
        found = Finder(self.engine.model, self.threads).find(passages)
        return [Prediction(p.sentences or [], v) for p, v in zip(passages, found, strict=True)]

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[Prediction]) -> None:
        remember(self.engine)
        splits_later = self._is_followed_by_splitter()
        for doc, (sentences, verbs, scores) in zip(docs, predictions, strict=True):
            if not splits_later:
                set_sentences(doc, sentences)
            starts = storage.write_verbs(doc, verbs, self.engine)
            if scores is not None:
                storage.write_pairs(doc, starts, scores, self.engine)

    def _is_followed_by_splitter(self) -> bool:
        names = self.nlp.pipe_names
        later = names[names.index(self.name) + 1 :] if self.name in names else []
        return any("token.is_sent_start" in self.nlp.get_pipe_meta(name).assigns for name in later)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.engine.save(Path(path) / "model")
        srsly.write_json(Path(path) / "cfg", {"format": FORMAT, "source": self.source})

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        """Load the saved model, unless `spacy.load` was told to use another."""
        saved = srsly.read_json(Path(path) / "cfg")
        if saved["format"] != FORMAT:
            raise InputError(f"{path}: saved in format {saved['format']}; upgrade spacy-lecove")
        if self.source in (saved["source"], None):
            scorer = Scorer.open(Path(path) / "model", self._threshold)
            if self._scorer and self._scorer.model.features_id == scorer.model.features_id:
                scorer = replace(scorer, model=self._scorer.model)
            else:
                scorer.warm_up()  # the folder may be a temporary one
            self._adopt(scorer)
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        with tempfile.TemporaryDirectory() as scratch:
            self.to_disk(scratch)
            paths = sorted(path for path in Path(scratch).rglob("*") if path.is_file())
            files = {path.relative_to(scratch).as_posix(): path.read_bytes() for path in paths}
        return bytes(srsly.msgpack_dumps(files))

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self._unpacked = tempfile.TemporaryDirectory()
        folder = Path(self._unpacked.name).resolve()
        for name, data in srsly.msgpack_loads(bytes_data).items():
            path = (folder / name).resolve()
            if not path.is_relative_to(folder):
                raise InputError(f"{name}: not part of a saved component; save it again")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return self.from_disk(folder)

    def __reduce__(self) -> tuple[Any, ...]:
        state = {name: value for name, value in vars(self).items() if name != "_unpacked"}
        return copyreg.__newobj__, (type(self),), (self.name, self.nlp.vocab, state)  # type: ignore[attr-defined]

    def __setstate__(self, state: tuple[str, Any, dict[str, Any]]) -> None:
        vars(self).update(state[2])
        self.name, self.vocab = state[:2]
        if self._scorer:
            self._adopt(self._scorer)
