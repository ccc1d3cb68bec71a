import io
import random
import re

import docx
import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from intake.samples import clean_read, only, read, write
from patternsmith.intake.text import decode


def pdf(*pages, password=None):
    def names(**entries):
        return DictionaryObject(
            {
                NameObject(f"/{key}"): NameObject(value) if isinstance(value, str) else value
                for key, value in entries.items()
            }
        )

    writer = PdfWriter()
    font = names(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica")
    for text in pages:
        page = writer.add_blank_page(600, 800)
        page.update(names(Resources=names(Font=names(F1=font))))
        content = DecodedStreamObject()
        content.set_data(f"BT /F1 12 Tf 50 700 Td ({text}) Tj ET".encode())
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    data = io.BytesIO()
    writer.write(data)
    return data.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "",
        "Café",
        "Zoë’s “plan” — €5",
        "Losses almost double to £30m\r\n",
        "José\x00 quit." + "\x00" * 40,
        '<meta charset="iso-8859-1">Café',
    ],
)
def test_short_texts_are_decoded_rightly(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_text_file_is_kept_exactly(tmp_path):
    text = "  Ana 😀 quit.\r\n\r\n" + "She left. " * 120_000
    assert clean_read(write(tmp_path, "a.txt", text)) == [("a.txt", text)]


@pytest.mark.parametrize("damage", [b"\xff", b"\xc3", b"\x92", b"\x81"])
@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.html"])
def test_a_damaged_byte_spoils_only_itself(tmp_path, name, damage):
    content = "José left ".encode() + damage + " Łódź for Zürich today.".encode()
    assert re.fullmatch("José left . Łódź for Zürich today.", only(tmp_path, name, content).text)


def test_markdown_loses_its_markup_and_nothing_else(tmp_path):
    source = '---\ntitle: "Out"\n---\n# Chief quits\n**Ana** left\n[Norvex](http://n.test) <NVX>.\n'
    [document], _ = read(write(tmp_path, "a.md", source))
    assert (document.source.title, document.text) == (
        "Out",
        "Chief quits\n\nAna left Norvex <NVX>.",
    )


def test_docx_gives_tables_and_tracked_insertions_in_order(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Ana ")
    for change, words in (("del", "stayed"), ("ins", "quit.")):
        run = paragraph.add_run(words).element
        tracked = docx.oxml.OxmlElement(f"w:{change}")
        run.addprevious(tracked)
        tracked.append(run)
    document.add_table(1, 1).cell(0, 0).text = "Ben came."
    document.add_paragraph("The end.")
    document.save(tmp_path / "a.docx")
    assert clean_read(tmp_path / "a.docx") == [("a.docx", "Ana quit.\n\nBen came.\n\nThe end.")]


def test_docx_leaves_out_hidden_text_and_note_marks(tmp_path):
    document = docx.Document()
    document.styles.add_style("Secret", docx.enum.style.WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    paragraph = document.add_paragraph("It paid $40")
    paragraph.add_run("2").font.superscript = True
    paragraph.add_run(" Check this.").font.hidden = True
    paragraph.add_run(" in cash.").font.hidden = False
    document.add_paragraph("Ben may quit.", "Secret")
    document.save(tmp_path / "a.docx")
    [kept], [problem] = read(tmp_path / "a.docx")
    assert kept.text == "It paid $40 in cash."
    assert "Hidden text" in problem.message and "Check this." in problem.message


RTF = {
    r"Caf\'e9 \u321?\'f3d\u378? \u-10179?\u-8704?\par Next": "Café Łódź 😀\n\nNext",
    r"It paid $40{\super 2} on the 1\super st\nosupersub .": "It paid $40 on the 1st.",
    r'See {\field{\*\fldinst{HYPERLINK "http://n.test"}}{\fldrslt{\ul Norvex}}}.': "See Norvex.",
    r"\trowd Ana\cell Ben\cell\row C:\\page \b big\b0  deal": "Ana\n\nBen\n\nC:\\page big deal",
    r"{\pict\pngblip " + "89ab" * 500 + r"}One\page Two": "One\n\nTwo",
}


@pytest.mark.parametrize("source", RTF, ids=range(len(RTF)))
@pytest.mark.parametrize("name", ["a.rtf", "a.doc"])
def test_rtf_gives_what_a_reader_sees(tmp_path, name, source):
    assert only(tmp_path, name, r"{\rtf1\ansi " + source + "}").text == RTF[source]


def test_rtf_leaves_out_hidden_text(tmp_path):
    source = r"{\rtf1 Ana {\v may }quit\v  or not\v0 .}"
    [document], [problem] = read(write(tmp_path, "a.rtf", source))
    assert (document.text, problem.message) == ("Ana quit.", "Hidden text was left out.")


@pytest.mark.parametrize(
    ("pages", "text"),
    [
        (("It bought Harlan-", "Wick Inc."), "It bought Harlan-Wick Inc."),
        (("Cases of COVID-", "19 rose."), "Cases of COVID-19 rose."),
        (("Norvex said Nor-", "vex grew."), "Norvex said Norvex grew."),
        (("An acqui-", "sition."), "An acqui-\nsition."),
    ],
)
def test_a_hyphen_at_the_end_of_a_line_cuts_no_name(tmp_path, pages, text):
    assert only(tmp_path, "a.pdf", pdf(*pages)).text == text


@pytest.mark.parametrize("password", [None, ""])
def test_a_sentence_runs_on_over_the_pages_of_a_pdf(tmp_path, password):
    path = write(tmp_path, "a.pdf", pdf("Ana Ruiz", "quit.", password=password))
    assert clean_read(path) == [("a.pdf", "Ana Ruiz\nquit.")]


def test_pages_without_text_are_reported_and_the_rest_kept(tmp_path):
    [document], [problem] = read(write(tmp_path, "a.pdf", pdf("Ana quit.", "")))
    assert document.text == "Ana quit."
    assert "no text: 2." in problem.message


UNREADABLE = {
    "scan.pdf": (pdf(""), "scanned"),
    "locked.pdf": (pdf("Ana quit.", password="secret"), "password"),
    "cut.pdf": (pdf("Ana quit.")[:200], "cannot be read"),
    "a.docx": (b"not a document", "cannot be read"),
    "a.xlsx": (b"not a workbook", "cannot be read"),
    "a.zip": (b"not an archive", "Cannot be unpacked"),
    "a.txt.gz": (b"not an archive", "Cannot be unpacked"),
    "a.tar": (b"not an archive", "Cannot be unpacked"),
    "a.parquet": (b"not a table", "cannot be read"),
    "a.rtf": (b"not formatted", "not RTF"),
    "a.png": (b"\x89PNG", "not read"),
    "binary": (random.Random(0).randbytes(5000), "not text"),
    "unmarked.csv": ("id,text\n1,Ana quit.".encode("utf-16-le"), "byte-order mark"),
    "blank.txt": (b" \n", "empty"),
    "blank.html": (b"", "empty"),
    "header.csv": (b"id,text\n", "no records"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_is_named_with_its_cause(tmp_path, name):
    content, cause = UNREADABLE[name]
    write(tmp_path, name, content)
    write(tmp_path, "z.txt", "Ana quit.")
    [document], [problem] = read(tmp_path)
    assert (document.id, problem.source) == ("z.txt", name)
    assert cause in problem.message
    assert str(tmp_path) not in problem.message
