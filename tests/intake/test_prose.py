import io
import random

import docx
import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from intake.samples import clean_read, read, write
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


def test_html_gives_the_paragraphs_that_a_reader_sees(tmp_path):
    page = """<?xml version="1.0" encoding="utf-8"?><html><head><title>Ruiz  out</title>
        <style>p {}</style></head><body><nav><p>Home</p></nav><h1>Chief quits</h1>
        <p><b>A</b>na <a href="/r">Ruiz</a><!-- c -->
        left A&amp;B.<script>go()</script> She<br>is\x1b 50.</p><ul><li>One<li>Two</ul>"""
    [document], _ = read(write(tmp_path, "a.html", page))
    assert document.source.title == "Ruiz out"
    assert document.text == "Chief quits\n\nAna Ruiz left A&B. She\nis\x1b 50.\n\nOne\n\nTwo"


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
