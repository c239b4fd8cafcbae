"""PDFs that hold text."""

import pypdfium2

from spacy_lecove.errors import InputError
from spacy_lecove.opinions.opinion import Opinion, captioned
from spacy_lecove.opinions.typesetting import join_pages

#: Fewer characters a page than this are a stamp on a scan.
_LEAST_CHARACTERS = 20


def read_pdf(data: bytes, id: str) -> list[Opinion]:
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            # PDFium gives U+FFFE for a hyphen at the end of a line, and drops the line break.
            pages = [p.get_textpage().get_text_range().replace("\ufffe", "-\n") for p in pdf]
    except pypdfium2.PdfiumError as error:
        raise InputError(f"{id}: not a readable PDF ({error}); replace or unlock it") from None
    text = join_pages(pages)
    if len(text) < _LEAST_CHARACTERS * len(pages):
        raise InputError(f"{id}: a scanned PDF with no text; run OCR on it first")
    return [captioned(id, text, "\n".join(pages[:2]).replace("\r", ""))]
