"""Tags a corpus once and writes the three token streams that static tables train on."""

import shutil
from contextlib import ExitStack
from pathlib import Path

from tqdm import tqdm

from spacy_lecove.files import replacing
from spacy_lecove.fingerprints import fingerprint
from spacy_lecove.opinions import read_opinions
from spacy_lecove.parallel import grouped
from spacy_lecove.text.sentences import split_sentences
from spacy_lecove.training.teacher import load_teacher

STREAMS = ("raw", "lemma", "sense")
OPINIONS_PER_PART = 200
#: gensim drops whatever comes after this many words of a line.
_LONGEST_LINE = 10_000


def tag_corpus(opinions: Path, output: Path, tagger: str) -> None:
    """Write numbered parts of each stream, a sentence a line. Parts still up to date are kept."""
    teacher, parts = load_teacher(tagger), set()
    texts = (o.text for o in tqdm(read_opinions(opinions), desc="Tagging", unit=" opinions"))
    for number, batch in enumerate(grouped(texts, lambda _: 0, 1, OPINIONS_PER_PART)):
        parts.add(part := output / f"{number:05}-{fingerprint(tagger, *batch)}")
        if part.exists():
            continue
        with replacing(part) as draft, ExitStack() as stack:
            draft.mkdir()
            files = [stack.enter_context((draft / s).open("w", encoding="utf-8")) for s in STREAMS]
            sentences = (" ".join(t[a:b].split()) for t in batch for a, b in split_sentences(t))
            for words in teacher.forms(sentences):
                for first in range(0, len(words), _LONGEST_LINE):
                    streams = zip(*words[first : first + _LONGEST_LINE], strict=True)
                    for file, forms in zip(files, streams, strict=True):
                        file.write(" ".join(forms) + "\n")
    for stale in set(output.glob("[0-9]*")) - parts:
        shutil.rmtree(stale)
