"""Word documents."""

import zipfile
from collections.abc import Iterator
from typing import Any

from patternsmith.intake import limits
from patternsmith.intake.documents import Problem
from patternsmith.intake.files import File
from patternsmith.intake.prose.article import Article, superscript
from patternsmith.patterns.documents import Source

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SWITCHED_ON = "w:vanish[not(@w:val='0' or @w:val='false' or @w:val='off')]"


def read_docx(file: File) -> Iterator[Article | Problem]:
    import docx

    package = file.read_package()
    with zipfile.ZipFile(package) as archive:
        parts = [name for name in archive.namelist() if name.endswith(".xml")]
        tags = sum(archive.read(name).count(b"<") for name in parts)
    # Word takes several times the tags of a page to hold the same text.
    limits.check_count(tags, 4 * limits.MAX_TAGS, "tags", file.source)
    document = docx.Document(package)
    body = document.element.body
    # A text box is saved twice, the second time as a fallback for old versions of Word.
    for gone in body.xpath(".//w:del | .//w:moveFrom | .//*[local-name()='Fallback']"):
        gone.getparent().remove(gone)
    hidden = _hidden_runs(body, document.styles.element)
    if words := "".join(run.text for run in hidden).split():
        start = " ".join(words[:8])[:80]
        yield Problem(file.source, f"Hidden text was left out, starting with “{start}”.")
    for run in hidden:
        run.getparent().remove(run)
    paragraphs = map(_text_of, body.iter(f"{_W}p"))
    yield Article(
        "\n\n".join(filter(str.strip, paragraphs)), Source(document.core_properties.title)
    )


def _hidden_runs(body: Any, styles: Any) -> list[Any]:
    """The runs that are hidden by hand, by their own style, or by their paragraph's."""
    hiding = set(styles.xpath(f"w:style[w:rPr/{_SWITCHED_ON}]/@w:styleId"))
    runs: list[Any] = body.xpath(f".//w:r[w:rPr/{_SWITCHED_ON}]")
    for run in body.xpath(".//w:r[not(w:rPr/w:vanish)]") if hiding else []:
        if hiding.intersection(run.xpath("w:rPr/w:rStyle/@w:val | ../w:pPr/w:pStyle/@w:val")):
            runs.append(run)
    return runs


def _text_of(paragraph: Any) -> str:
    """Unlike python-docx's own, this takes in tracked insertions. A text box is read apart."""
    text = ""
    for run in paragraph.iter(f"{_W}r"):
        if next(run.iterancestors(paragraph.tag)) is paragraph:
            is_raised = run.find(f"{_W}rPr/{_W}vertAlign[@{_W}val='superscript']") is not None
            text += superscript(text[-20:], run.text) if is_raised else run.text
    return text
