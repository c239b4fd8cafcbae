"""Word documents."""

import io
import zipfile

import docx
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml.etree import XMLSyntaxError

from spacy_lecove.errors import InputError
from spacy_lecove.opinions.opinion import Opinion, captioned
from spacy_lecove.opinions.typesetting import blank_star_pages
from spacy_lecove.textfiles import check_archive


def read_docx(data: bytes, id: str) -> list[Opinion]:
    """The body with its tables and tracked insertions, then the footnotes. No page headers."""
    try:
        check_archive(data, id)
        document = docx.Document(io.BytesIO(data))
        parts = document.part.package.iter_parts()
        notes = [parse_xml(p.blob) for p in parts if p.partname.endswith("notes.xml")]
    except InputError:
        raise
    except (zipfile.BadZipFile, OpcError, KeyError, ValueError, XMLSyntaxError) as error:
        raise InputError(f"{id}: not a Word document ({error}); save it again as .docx") from None
    paragraphs = (
        "".join(run.text for run in paragraph.iter(qn("w:r")))
        for root in (document.element.body, *notes)
        for paragraph in root.iter(qn("w:p"))
    )
    text = "\n\n".join(filter(str.strip, paragraphs)).replace("\u00ad", "")
    return [captioned(id, blank_star_pages(text))]
