import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import spacy
from hypothesis import settings
from typer.testing import CliRunner

from spacy_lecove.cli import app
from spacy_lecove.engine.scorer import Scorer
from spacy_lecove.fusion.network import from_weights, weights_of

ROOT = Path(__file__).parent.parent
settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


def skip_or_fail(reason):
    """CI sets LECOVE_SKIP_NOTHING, so that a missing tool cannot pass unseen."""
    (pytest.fail if os.environ.get("LECOVE_SKIP_NOTHING") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def missing():
    return skip_or_fail


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def opinions():
    return ROOT / "examples" / "opinions"


@pytest.fixture(scope="session")
def text(opinions):
    return (opinions / "state-v-doe.txt").read_text("utf-8")


@pytest.fixture(scope="session")
def texts(opinions):
    return [path.read_text("utf-8") for path in sorted(opinions.iterdir())]


@pytest.fixture(scope="session")
def make():
    """A pipeline that ends in our component: blank, or on a host model."""

    def make(host=None, disable=(), **config):
        if host and not spacy.util.is_package(host):
            skip_or_fail(f"{host} is not installed")
        nlp = spacy.load(host, disable=list(disable)) if host else spacy.blank("en")
        nlp.add_pipe("verb_pair_similarity", config=config)
        return nlp

    return make


@pytest.fixture(scope="session")
def nlp(make):
    return make()


@pytest.fixture(scope="session")
def nlp_all(make):
    return make(keep="all")


@pytest.fixture(scope="session", params=[None, "en_core_web_sm"], ids=["blank", "parsed"])
def either(request, make):
    return make(request.param)


@pytest.fixture(scope="session")
def found():
    """Everything that the component put on a Doc or Span, in a form that can be compared."""

    def found(doc):
        verbs = [(v.text, v._.verb_lemma, v._.verb_vector.tobytes()) for v in doc._.verbs]
        pairs = [(p.a.text, p.b.text, p.score, p.relation, p.features) for p in doc._.verb_pairs]
        return verbs, pairs

    return found


@pytest.fixture(scope="session")
def lecove():
    """Runs the command in this process. The result gains `rows`, its JSON Lines."""

    def run(*arguments, input=None, status=0):
        result = CliRunner().invoke(app, list(map(str, arguments)), input, catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        result.rows = [json.loads(x) for x in result.stdout.splitlines() if x.startswith("{")]
        return result

    return run


@pytest.fixture(scope="session")
def refused(lecove):
    """Runs a command that must fail with one line, and returns the line."""

    def run(*arguments, **options):
        (line,) = lecove(*arguments, status=1, **options).stderr.splitlines()
        return line

    return run


@pytest.fixture(scope="session")
def python():
    """Runs a new interpreter, and returns what it printed."""

    def run(*arguments, cwd=ROOT, before=()):
        command = [*before, sys.executable, *map(str, arguments)]
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=400)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def other_model(tmp_path_factory):
    """The bundled model with a more doubtful fusion network."""
    scorer, folder = Scorer.open(), tmp_path_factory.mktemp("models") / "doubtful"
    *weights, bias = weights_of(scorer.network)
    replace(scorer, network=from_weights([*weights, bias - 2])).save(folder)
    return folder


@pytest.fixture(scope="session")
def other_encoder(tmp_path_factory):
    """The bundled model with two wordpieces swapped, which makes it another encoder."""
    scorer, folder = Scorer.open(), tmp_path_factory.mktemp("models") / "swapped"
    scorer.save(folder)
    path = folder / "encoder" / "vocab.txt"
    pieces = path.read_text("utf-8").split("\n")
    one, other = pieces.index("the"), pieces.index("a")
    pieces[one], pieces[other] = "a", "the"
    path.write_text("\n".join(pieces), "utf-8")
    scorer.model.manifest.write(folder)
    return folder
