import bz2
import gzip
import io
import json
import lzma

import docx
import matplotlib
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from spacy_lecove import InputError, read_opinions

BODY = "The café’s owner argued that the “fee” under § 12 was void."
PAGES = [
    "Cite as: 1 U. S. 1 (2020)\nDOE v. ROE\nThe tenant argued that the lease had ended, and the\n"
    "trial court, after a long hearing in the spring, con-\n——————\n1 A note said more.",
    "2 DOE v. ROE\nOpinion of the Court\ncluded that it had not. We agree with that ruling.",
]
CLEAN = (
    "The tenant argued that the lease had ended, and the trial court, after a long hearing in the "
    "spring, concluded that it had not. We agree with that ruling. 1 A note said more."
)


@pytest.fixture
def read(tmp_path):
    def read(name, data):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return list(read_opinions(tmp_path / name))

    return read


def words(opinion):
    return " ".join(opinion.text.split())


def pdf_of(pages):
    buffer = io.BytesIO()
    with matplotlib.rc_context({"pdf.fonttype": 42}), PdfPages(buffer) as pdf:
        for page in pages:
            figure = Figure()
            figure.text(0.05, 0.5, page)
            pdf.savefig(figure)
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("text", [BODY, BODY * 50, "He said “no”.", "Peña argued it."])
def test_encodings(read, encoding, text):
    assert read("a.TXT", text.encode(encoding))[0].text == text


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("xz", lzma), ("bz2", bz2)])
def test_compressed_json_lines(read, suffix, module):
    record = {"id": "x", "title": "Doe v. Roe", "court": "Tax Court", "year": 1999, "text": BODY}
    data = module.compress(f"{json.dumps(record)}\n\n".encode())
    (opinion,) = read(f"a.jsonl.{suffix}", data)
    assert vars(opinion) == record | {"type": None}
    with pytest.raises(InputError, match="cannot be read"):
        read(f"b.jsonl.{suffix}", data[:-9])


def test_printed_pages_lose_their_furniture(read):
    for (opinion,) in (read("a.txt", "\f".join(PAGES)), read("a.pdf", pdf_of(PAGES))):
        assert (words(opinion), opinion.title) == (CLEAN, "DOE v. ROE")


def test_a_scan_is_reported(read):
    with pytest.raises(InputError, match="scanned PDF"):
        read("scan.pdf", pdf_of(["", ""]))


def test_star_pages_go_and_offsets_stay(read):
    text = "The court *372 held [466 U.S. 668, 669] that it was so."
    (opinion,) = read("a.txt", text)
    assert words(opinion) == "The court held that it was so."
    assert opinion.text.index("that") == text.index("that")


@pytest.mark.parametrize(
    "caption",
    [
        "United States Supreme Court DOE v. ROE, (2017) No. 16-1 Decided: June 23, 2017",
        "See Poe v. Moe, 200 U. S. 321.\n\nUnited States Supreme Court\n\n"
        "DOE v. ROE\n\nDecided June 2, 2017",
    ],
)
def test_captions(read, caption):
    (opinion,) = read("a.txt", f"{caption}\n\n{BODY}")
    assert (opinion.title, opinion.court, opinion.year) == (
        "DOE v. ROE",
        "United States Supreme Court",
        2017,
    )


def test_html(read):
    (opinion,) = read(
        "a.html",
        "<title>Doe v. Roe</title><nav>Home</nav><script>x()</script>"
        '<p>We con<a class="page-label">*7</a>clude so.<sup>1</sup></p><p>A &amp; B agree.</p>',
    )
    assert (opinion.text, opinion.title) == ("We conclude so.\n\nA & B agree.", "Doe v. Roe")


def test_docx(read):
    document, buffer = docx.Document(), io.BytesIO()
    document.sections[0].header.paragraphs[0].text = "Running head"
    document.add_paragraph(BODY)
    document.add_table(1, 1).cell(0, 0).text = "We affirm."
    document.save(buffer)
    assert read("a.docx", buffer.getvalue())[0].text == f"{BODY}\n\nWe affirm."


@pytest.mark.parametrize(
    "body",
    [
        {
            "opinions": [
                {"type": "majority", "text": "We affirm."},
                {"type": "dissent", "text": "No."},
            ]
        },
        {
            "data": '<casebody><opinion type="majority"><p>We affirm.</p></opinion>'
            '<opinion type="dissent"><p>No.</p></opinion></casebody>'
        },
    ],
)
def test_caselaw_access_project(read, body):
    case = {"id": 7, "name_abbreviation": "Doe v. Roe", "decision_date": "1985-03"}
    found = read("a.json", json.dumps(case | {"court": {"name": "Tax Court"}, "casebody": body}))
    assert [(o.id, o.type, o.text) for o in found] == [
        ("7#1", "majority", "We affirm."),
        ("7#2", "dissent", "No."),
    ]
    assert {(o.title, o.court, o.year) for o in found} == {("Doe v. Roe", "Tax Court", 1985)}


def test_courtlistener_json_and_bulk_csv(read):
    record = {"id": 9, "type": "040dissent", "plain_text": "", "html": '<p>He said "no".</p>'}
    bulk = 'id,type,plain_text,html\n"9","040dissent","","<p>He said \\"no\\".</p>"\n'
    for (opinion,) in (
        read("a.json", json.dumps(record)),
        read("a.csv.bz2", bz2.compress(bulk.encode())),
    ):
        assert (opinion.id, opinion.type, opinion.text) == ("9", "dissent", 'He said "no".')


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.json", "a.csv", "a.doc"])
def test_a_wrong_file_is_named(read, name):
    with pytest.raises(InputError, match=name):
        read(name, "plain words")


def test_folders_skip_hidden_files(tmp_path):
    for name in ("b/2.txt", "1.txt", ".git/x", "b/~$lock.docx", "Thumbs.db"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    assert [o.text for o in read_opinions([tmp_path, tmp_path / "1.txt"])] == ["1.txt", "b/2.txt"]
