import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_lecove import InputError, read_pairs
from spacy_lecove.datasets.agreement import fleiss_kappa
from spacy_lecove.datasets.pairs import Pair, Use, write_pairs
from spacy_lecove.datasets.references import read_labels
from spacy_lecove.delimited import as_cell, from_cell

HEADER = ["Target Sentence", "Source Sentence", "Target Verb", "Source Verb", "Class"]
ROWS = [
    ["The café’s owner argued, loudly; he lost.", "She contends “no”.", "argued", "contends", "1"],
    ["We affirm.", "They paid.", "affirm", "paid", "0"],
]
SAVINGS = {
    "utf-8": {},
    "excel-utf-8": {"encoding": "utf-8-sig"},
    "windows-semicolons": {"encoding": "cp1252", "delimiter": ";"},
    "unicode-text": {"encoding": "utf-16", "delimiter": "\t", "suffix": ".txt"},
    "old-mac": {"lineterminator": "\r"},
    "titled": {"above": [["My labels"], []]},
    "workbook": {"suffix": ".xlsx", "above": [["My labels"], []]},
}


def save(path, rows, encoding="utf-8", suffix=".csv", above=(), **dialect):
    path, rows = path.with_suffix(suffix), [*above, *rows, [""] * 3]
    if suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([int(cell) if cell.isdigit() else cell for cell in row])
        book.save(path)
    else:
        csv.writer(buffer := io.StringIO(), **dialect).writerows(rows)
        path.write_bytes(buffer.getvalue().encode(encoding))
    return path


@pytest.mark.parametrize("saving", SAVINGS)
def test_pairs_load_however_they_were_saved(tmp_path, saving):
    pairs = read_pairs(save(tmp_path / "pairs", [HEADER, *ROWS], **SAVINGS[saving]))
    assert [[p.a.text, p.b.text, p.a.verb, p.b.verb, str(p.label)] for p in pairs] == ROWS


def test_an_explicit_mapping_with_several_annotators(lecove, tmp_path):
    path = save(tmp_path / "pairs", [list("PQRSTUV"), [*ROWS[0], "0", "0"]])
    fields = "target_sentence source_sentence target_verb source_verb label label label".split()
    mapping = [
        f"--column={field}={header}" for field, header in zip(fields, "PQRSTUV", strict=True)
    ]
    (row,) = lecove("score", path, *mapping).rows
    assert (row["label"], row["votes"]) == (0, [1, 0, 0])
    with pytest.raises(InputError, match="no column for"):
        read_pairs(path)


def test_a_verb_that_occurs_twice_is_reported(tmp_path):
    row = ["He held that it held water.", *ROWS[0][1:2], "held", *ROWS[0][3:]]
    with pytest.raises(InputError, match="line 2, target verb: 'held' occurs 2 times"):
        read_pairs(save(tmp_path / "pairs", [HEADER, row]))
    (pair,) = read_pairs(save(tmp_path / "pairs", [[*HEADER, "target start"], [*row, "16"]]))
    assert pair.a.start == 16


@pytest.mark.parametrize("saving", SAVINGS)
def test_mining_annotating_and_merging(lecove, refused, opinions, tmp_path, saving):
    mined, folder = tmp_path / "mined.jsonl", tmp_path / "sheets"
    lecove("mine", opinions, "-n", "8", "-o", mined)
    names = [f"--annotator={name}" for name in "wxyz"]
    lecove("sheets", mined, "-o", folder, *names)
    assert "may hold answers" in refused("sheets", mined, "-o", folder, *names)
    returned = []
    for name in "wxyz":
        header, *rows = csv.reader((folder / f"{name}.csv").read_text("utf-8-sig").splitlines())
        filled = [[*row[:-2], str(int(name in "wx")), "9"] for row in reversed(rows)]
        returned.append(save(tmp_path / name, [header, *filled], **SAVINGS[saving]))
    printed = lecove("merge", mined, *returned, "-o", tmp_path / "labels.jsonl").stdout
    assert [pair.label for pair in read_pairs(tmp_path / "labels.jsonl")] == [1, 0, 0, 1] * 2
    assert "Similar by at least 2\t4" in printed
    assert "Fleiss' kappa\t-0.333" in printed


def test_mining_follows_the_paper(lecove, opinions, tmp_path):
    lecove("mine", opinions, "-o", tmp_path / "mined.jsonl")
    gated = lecove("pairs", opinions, "--keep", "all", "--min-wup", "0.75").rows
    criminal = {row["id"] for row in gated if "mill" not in row["doc"].rpartition("/")[2]}
    assert {pair.fields["id"] for pair in read_pairs(tmp_path / "mined.jsonl")} == criminal


def test_kappa_on_a_worked_example():
    # Observed agreement is 2/3, and chance agreement 1/2.
    assert fleiss_kappa([[1, 1, 1], [0, 0, 0], [1, 1, 0], [0, 0, 1]]) == pytest.approx(1 / 3)


def test_references_resolve_to_pairs(tmp_path):
    (tmp_path / "corpus.jsonl").write_text(
        '{"id": "x", "text": "Hm. We affirm, uphold, reverse, pay."}'
    )
    uses = [(3, 9, "a", ""), (11, 17, "a", "b"), (19, 26, "b", ""), (28, 31, "", "")]
    lines = ["block doc offset length start end classes opposite_of"]
    lines += [f"1 x 4 32 {start} {end} {own} {against}" for start, end, own, against in uses]
    (tmp_path / "classes.tsv").write_text("\n".join(lines).replace(" ", "\t"))
    pairs = read_labels([tmp_path / "classes.tsv"], tmp_path / "corpus.jsonl")
    named = {(p.a.verb, p.b.verb): p.relation for p in pairs if p.relation != "dissimilar"}
    assert named == {("affirm", "uphold"): "similar", ("uphold", "reverse"): "opposite"}
    assert len(pairs) == 6


@given(st.text())
def test_a_cell_is_never_a_formula_and_reads_back(text):
    assert not as_cell(text).lstrip().startswith(tuple("=+-@"))
    assert from_cell(as_cell(text)) == text


@given(st.text(), st.text())
def test_any_pair_survives_its_file(tmp_path_factory, before, after):
    use = Use(f"{before} held{after}", len(before) + 1, len(before) + 5)
    path = tmp_path_factory.getbasetemp() / "any.jsonl"
    write_pairs([Pair(use, use, {"id": after})], path)
    assert read_pairs(path) == [Pair(use, use, {"id": after})]
