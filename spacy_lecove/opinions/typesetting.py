"""Removes what the printer added: running heads, page numbers, star pages and broken words."""

import re
from collections import Counter

import nupunkt

_STAR_PAGE = r"\[?\*{1,3}\d{1,5}\b\]?|\[\d{1,3} U\. ?S\. \d{1,4}, \d{1,4}\]"
_MARKS = re.compile(rf"(?<![\d*])(?<!at )(?:{_STAR_PAGE})")
_STAR_IN_WORD = re.compile(r"(?<=[a-z])-?\*\d{1,5}([a-z]\S*)")
_BROKEN = re.compile(r"([-\u00ad])[^\S\n]*\n\s*([^\W\d_]+)(\S*)")
_LAST_WORD = re.compile(r"[^\W\d_]+$")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?#(?: of #)?\W*|cite as: .*|\(slip opinion\).*")
_SECTION_HEAD = re.compile(
    r"syllabus|per curiam|opinion of .{3,40}"
    r"|.{3,40}, (?:c\. )?j\., (?:concurring|dissenting).{0,40}"
)
# Underscores also frame a caption, so they count only before a note's mark.
_FOOTNOTE_RULE = re.compile(r"^(?:\u2014{5,}$|_{5,}$(?=\s*[\d*]))", re.MULTILINE)
_SENTENCE_END = re.compile(r"[.?!:][\"'\u201d\u2019)\]\d ]*$")
_EDGE_LINES = 4
_LONGEST_PRINTED_LINE = 130
_FULL_LINE = 40


def clean_text(text: str) -> str:
    """Plain text without furniture. Unless it has page breaks, no word moves from its offset."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if _is_wrapped(text):
        if "\f" in text:
            return join_pages(text.split("\f"))
        text = _unwrap(_mend_words(nupunkt.blank_page_furniture(text)))
    return blank_star_pages(text)


def blank_star_pages(text: str) -> str:
    """Put spaces for a reporter's page marks, such as "*372" and "[466 U.S. 668, 669]"."""
    text = _STAR_IN_WORD.sub(lambda found: found[1].ljust(len(found[0])), text)
    return _MARKS.sub(lambda found: " " * len(found[0]), text)


def join_pages(pages: list[str]) -> str:
    """Printed pages as running text, with the footnotes that follow a rule moved to the end."""
    lined = [[line.strip() for line in page.splitlines()] for page in pages]
    seen = Counter(key for lines in lined for key in {_key(lines[n]) for n in _edges(lines)})
    bodies, notes = [], []
    for lines in lined:
        furniture = {n for n in _edges(lines) if _is_furniture(lines[n], seen, len(pages))}
        page = "\n".join(line for n, line in enumerate(lines) if n not in furniture)
        body, *footnotes = _FOOTNOTE_RULE.split(page, maxsplit=1)
        bodies.append(body.strip())
        notes += [note.strip() for note in footnotes]
    text = _unwrap(_mend_words("\n".join(bodies) + "\n\n" + "\n".join(notes)))
    return re.sub(r" {2,}", " ", blank_star_pages(text).replace("\u00ad", "")).strip()


def _edges(lines: list[str]) -> list[int]:
    filled = [number for number, line in enumerate(lines) if line]
    return filled[:_EDGE_LINES] + filled[-2:]


def _key(line: str) -> str:
    """A line as it repeats from page to page, with its page number on either side."""
    numberless = re.sub(r"\d+", "#", " ".join(line.lower().split()))
    return numberless.removeprefix("# ").removesuffix(" #")


def _is_furniture(line: str, seen: Counter[str], pages: int) -> bool:
    key = _key(line)
    if _PAGE_NUMBER.fullmatch(key) or _SECTION_HEAD.fullmatch(key):
        return True
    is_prose = line[0].islower() or _FOOTNOTE_RULE.match(line)
    return seen[key] >= max(2, min(3, pages // 2)) and not is_prose


def _is_wrapped(text: str) -> bool:
    """Whether most of the text is in printed lines that stop in mid-sentence."""
    lines = [line.strip() for line in text.split("\n")]
    printed = [line for line in lines if len(line) <= _LONGEST_PRINTED_LINE]
    unfinished = sum(len(line) for line in printed if not _SENTENCE_END.search(line))
    return len(lines) > 1 and 3 * unfinished > sum(map(len, lines))


def _mend_words(text: str) -> str:
    """Rejoin words broken at a line's end, keeping a hyphen that the text uses elsewhere."""
    words = Counter(re.findall(r"[^\W\d_]+(?:-[^\W\d_]+)?", _BROKEN.sub("_", text).lower()))

    def mend(found: re.Match[str]) -> str:
        hyphen, tail, rest = found.groups()
        before = _LAST_WORD.search(text[max(found.start() - 30, 0) : found.start()])
        if not before:
            return found[0]
        head = before[0].lower()
        are_words = all(len(word) > 3 and words[word] for word in (head, tail.lower()))
        is_compound = words[f"{head}-{tail.lower()}"] or are_words or tail.istitle()
        keep = hyphen == "-" and is_compound and not words[head + tail.lower()]
        return ("-" * bool(keep) + tail + rest).ljust(len(found[0]))

    return _BROKEN.sub(mend, text)


def _unwrap(text: str) -> str:
    """Put spaces for line breaks, but for those after a heading or between paragraphs."""
    parts = re.split(r"(\n\s*)", text)
    for number in range(1, len(parts), 2):
        before, gap, after = parts[number - 1].strip(), parts[number], parts[number + 1]
        runs_on = after[:1].islower() or (
            len(before) >= _FULL_LINE and not _SENTENCE_END.search(before)
        )
        if gap.count("\n") == 1 or (runs_on and not before.isupper()):
            parts[number] = " " * len(gap)
    return "".join(parts)
