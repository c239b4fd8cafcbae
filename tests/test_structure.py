import ast

from spacy_lecove.engine.folder import BUNDLED

# Each part may import only from those after it.
LAYERS = (
    "__main__ training cli report retrieval runs pipeline engine fusion evaluation datasets "
    "opinions tables encoders text wordnet delimited textfiles files fingerprints parallel errors"
).split()


def test_imports_point_one_way(root):
    upward = []
    for path in (root / "spacy_lecove").rglob("*.py"):
        own = path.relative_to(root / "spacy_lecove").with_suffix("").parts[0]
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("spacy_lecove."):
                target = node.module.split(".")[1]
                if LAYERS.index(target) < LAYERS.index(own):
                    upward.append(f"{path.name} imports {node.module}")
    assert upward == []


def test_a_blank_pipeline_imports_nothing_heavy_of_ours(python):
    code = "import spacy, sys; spacy.blank('en'); print(*sys.modules)"
    loaded = set(python("-c", code).split())
    assert "spacy_lecove.pipeline.factories" in loaded
    assert not loaded & {"onnxruntime", "faiss", "nupunkt", "spacy_lecove.engine"}


def test_the_bundled_model_is_small():
    assert sum(path.stat().st_size for path in BUNDLED.rglob("*")) < 50_000_000
