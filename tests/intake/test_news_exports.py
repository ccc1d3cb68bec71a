"""Each layout of export, in each format that it is saved in. The articles are model-written."""

import html
import io
from datetime import date

import docx
import pytest

from intake.samples import only, read, write

ARTICLES = [
    ("Pump maker changes hands", "Harbour Post", 3, ["LONDON: Quillon Ltd reported a loss."]),
    (
        "Mill Deal Closes After Talks",
        "The Daily Ledger (Leeds)",
        14,
        ["Norvex Corp bought Tamber Inc.", "IN a note, it said so.", "OKAFOR: We are pleased."],
    ),
]
ENGLISH_DATE, GERMAN_DATE, FRENCH_DATE = (
    "March {}, 2019 Sunday",
    "Montag {}. März 2019",
    "{} mars 2019",
)


def nexis(n, title, publisher, day, body):
    return [
        *(f"{n} of 2 DOCUMENTS", publisher, ENGLISH_DATE.format(day) + "\nFinal Edition", title),
        *("BYLINE: Ana Ruiz", "SECTION: NEWS; Pg. 6", "LENGTH: 9 words", "DATELINE: LEEDS", *body),
        *("GRAPHIC: Ben Osei quit", "LOAD-DATE: May 1, 2019", "LANGUAGE: ENGLISH"),
        "Copyright 2019 Ledger Ltd\nAll Rights Reserved",
    ]


def old_nexis(n, title, publisher, day, body):
    return [
        *(f"FOCUS - {n} of 2 DOCUMENTS", "Copyright 2019 Ledger Ltd", publisher),
        *(ENGLISH_DATE.format(day), "LENGTH: 9 words", f"HEADLINE: {title}", f"BODY:\n{body[0]}"),
        *(*body[1:], "LOAD-DATE: May 1, 2019"),
    ]


def german_nexis(n, title, publisher, day, body):
    return [
        *(f"Dokument {n} von 2", publisher, GERMAN_DATE.format(day), title, "AUTOR: Ana Ruiz"),
        *("LÄNGE: 9 Wörter", *body, "UPDATE: 1. Mai 2019", "SPRACHE: ENGLISH", "Copyright 2019 N"),
    ]


def nexis_uni(n, title, publisher, day, body):
    return [
        *(title, publisher, ENGLISH_DATE.format(day) + " 9:20 AM GMT", "Final Edition"),
        *(
            "Copyright 2019 Ledger Ltd",
            "Section:\xa0NEWS",
            "Length:\xa09 words",
            "Byline: Ana Ruiz",
        ),
        *("Body", *body, "Graphic", "Ben Osei quit", "Classification", "Language: ENGLISH"),
        *("Load-Date: May 1, 2019", "End of Document"),
    ]


def french_nexis_uni(n, title, publisher, day, body):
    return [
        *(title, publisher, FRENCH_DATE.format(day), "Longueur: 9 mots", "Corps", *body),
        *("Date de chargement: 1 mai 2019", "Fin du document"),
    ]


def factiva(n, title, publisher, day, body):
    return [
        *("Business", title, *["By Ana Ruiz", "Ana Ruiz and Ben Osei"][n - 1 : n], "1,209 words"),
        *(f"{day} March 2019", "09:20", publisher, "LEDG", "6", "English", "(c) 2019 Ledger Ltd"),
        *(*body, f"Document LEDG0000201903{day:02}ef3e0000{n}"),
    ]


def bare_factiva(n, title, publisher, day, body):
    return [
        *(title, "209 mots", FRENCH_DATE.format(day), publisher, "LEDG", "Anglais"),
        *("Ledger Ltd 2019.", *body, f"Document LEDG0000201903{day:02}ef3e0000{n}"),
    ]


def coded_factiva(n, title, publisher, day, body):
    return [
        *("SE Business", f"HD\t{title}", "WC 9 words", f"PD {day} March 2019", f"SN {publisher}"),
        *("LP", body[0], "TD", *body[1:], "IN i1 : Pumps", "PUB", "Ledger Ltd"),
        f"AN Document LEDG0000201903{day:02}ef3e0000{n}",
    ]


LAYOUTS = {
    nexis: ["Download Request: All Documents: 1-2", "Terms: (pumps)"],
    old_nexis: [],
    german_nexis: ["Ausgabeauftrag: Alle Dokumente: 1-2"],
    nexis_uni: [
        *("Date and Time: Friday, 5 July 2019", "Job Number: 1", "Documents (2)"),
        *(f"1. {ARTICLES[0][0]}", "Client/Matter: -None-", "Narrowed by:", "News"),
    ],
    french_nexis_uni: [],
    factiva: ["Factiva", "Dow Jones"],
    bare_factiva: [],
    coded_factiva: ["Factiva"],
}


def as_docx(paragraphs):
    document, data = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(data)
    return data.getvalue()


def as_rtf(paragraphs):
    text = "\\par\r\n".join(paragraph.replace("\n", "\\line ") for paragraph in paragraphs)
    return "{\\rtf1\\ansi " + "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in text) + "}"


def as_html(paragraphs):
    def shown(text):
        is_headline = any(text == title for title, *_ in ARTICLES)
        return f"<a href=/a>{text}</a>" if is_headline else html.escape(text).replace("\n", "<br>")

    return "".join(f"<div>{shown(paragraph)}</div>" for paragraph in paragraphs)


FORMATS = {
    "a.TXT": lambda paragraphs: "\ufeff" + "\r\n\r\n".join(f"   {p}" for p in paragraphs),
    "tight.txt": lambda paragraphs: "\n".join(p.replace("\nFinal", " Final") for p in paragraphs),
    "a.docx": as_docx,
    "a.rtf": as_rtf,
    "a.html": as_html,
}


def export(layout, articles=ARTICLES):
    return [line for n, article in enumerate(articles, 1) for line in layout(n, *article)]


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_export_gives_its_articles_without_their_fields(tmp_path, layout, name):
    documents, problems = read(
        write(tmp_path, name, FORMATS[name](LAYOUTS[layout] + export(layout)))
    )
    assert problems == []
    assert [
        (d.source.title, d.source.publisher, d.source.published, d.text.split()) for d in documents
    ] == [
        (title, publisher, date(2019, 3, day), " ".join(body).split())
        for title, publisher, day, body in ARTICLES
    ]
    assert len({document.id for document in documents}) == 2
    assert documents[1].source.origin == f"{name}, article 2"


@pytest.mark.parametrize("layout", [nexis, nexis_uni, factiva])
def test_an_export_of_one_article_is_read_too(tmp_path, layout):
    document = only(tmp_path, "a.txt", "\n\n".join(export(layout, ARTICLES[:1])))
    assert (document.source.title, document.text) == (ARTICLES[0][0], ARTICLES[0][3][0])


@pytest.mark.parametrize("layout", [nexis, nexis_uni])
def test_notes_above_the_first_article_are_kept(tmp_path, layout):
    notes = "I found these on Monday. They bear on the pump deal. " * 8
    documents, _ = read(write(tmp_path, "a.txt", "\n\n".join([notes, *export(layout)])))
    assert [d.source.title for d in documents] == ["", ARTICLES[0][0], ARTICLES[1][0]]
    assert documents[0].text == notes.strip()


@pytest.mark.parametrize("layout", [nexis, nexis_uni, factiva])
def test_an_article_without_its_text_is_reported(tmp_path, layout):
    lines = export(layout, [(*ARTICLES[0][:3], []), ARTICLES[1]])
    [document], [problem] = read(write(tmp_path, "a.txt", "\n\n".join(lines)))
    assert (document.source.title, problem.source) == (ARTICLES[1][0], "a.txt, article 1")


def test_the_lists_that_come_with_a_download_are_not_articles(tmp_path):
    write(tmp_path, "list.docx", as_docx(LAYOUTS[nexis_uni]))
    write(tmp_path, "all.docx", as_docx([*export(nexis_uni), "Bibliography", "1. Pump maker"]))
    documents, [problem] = read(tmp_path)
    assert (len(documents), problem.source) == (2, "list.docx")


ORDINARY = [
    "Minutes\n\nAcme\n\n3 March 2019\n\nAna quit.\n\nEnd of Document\n",
    "The court saw\n\n1 of 2 documents\n\nin the case, and then\n\n2 of 2 documents\n\nin all.",
    "Document 1 of 2\n\nAcme\n\n3 March 2019\n\nA letter.\n\nDocument 2 of 2\n\nAcme\n\nA reply.",
    "Filed as\n\nDocument LEDG000020190303ef3e00001\n\nIt has\n\n209 words\n\nin all.",
    "Chapter one.\n\fChapter two.\n\f",
]


@pytest.mark.parametrize("text", ORDINARY)
def test_an_ordinary_document_is_never_split(tmp_path, text):
    assert only(tmp_path, "a.txt", text).text == text


def test_an_export_of_an_unknown_layout_is_reported(tmp_path):
    text = "".join(f"{n} of 3 DOCUMENTS\n\nAna quit.\n\n" for n in (1, 2, 3))
    [document], [problem] = read(write(tmp_path, "a.txt", text))
    assert document.text == text and "one document" in problem.message


def pages(*headings, end=""):
    page = r"\pard\b %s\b0\par Ana quit.\par"
    return r"{\rtf1 " + r"\page ".join(page % heading for heading in headings) + end + "}"


@pytest.mark.parametrize(("name", "end"), [("a.rtf", r"\page "), ("Factiva-2019.rtf", "")])
def test_rtf_from_an_archive_holds_one_article_a_page(tmp_path, name, end):
    documents, _ = read(write(tmp_path, name, pages("Out", "Gone", end=end)))
    assert [(d.id, d.source.title, d.text) for d in documents] == [
        (f"{name}#1", "Out", "Ana quit."),
        (f"{name}#2", "Gone", "Ana quit."),
    ]


@pytest.mark.parametrize(
    ("content", "reports"),
    [
        (pages("Chapter 1", "Chapter 2", end=r"\page "), 0),
        (pages("Introduction", "Findings", end=r"\page "), 0),
        (pages("Our year", "The road ahead"), 1),
    ],
)
def test_the_pages_of_an_ordinary_rtf_stay_together(tmp_path, content, reports):
    documents, problems = read(write(tmp_path, "a.rtf", content))
    assert (len(documents), len(problems)) == (1, reports)
