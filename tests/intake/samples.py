"""Sample files, made on the spot."""

import csv
import io
import tarfile
import zipfile

import pyarrow.parquet
import xlsxwriter

from patternsmith.intake.documents import GUESS, Problem
from patternsmith.intake.reading import read_documents
from patternsmith.patterns.documents import Document

ROWS = [
    ("1", "José Ruiz, the chief of Norvex, resigned."),
    ("2", 'Acme said "we bought Zed"; it paid £5 million.'),
    ("3", "A storm hit the coast.\nTwo roads, police said, closed."),
]
HEADER = ("id", "text")


def table(rows=(HEADER, *ROWS), delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def write(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(path, columns=GUESS):
    items = list(read_documents([path], columns))
    return (
        [item for item in items if isinstance(item, Document)],
        [item for item in items if isinstance(item, Problem)],
    )


def clean_read(path, columns=GUESS):
    documents, problems = read(path, columns)
    assert problems == []
    return pairs(documents)


def only(folder, name, content):
    """The one document in a file that reads without a problem."""
    [document], problems = read(write(folder, name, content))
    assert problems == []
    return document


def pairs(documents):
    return [(document.id, document.text) for document in documents]


def archive(members, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as packed:
        for name, content in members.items():
            packed.writestr(name, content)
    return data.getvalue()


def tar(members, compression=""):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=f"w:{compression}") as packed:
        for name, content in members.items():
            content = content.encode() if isinstance(content, str) else content
            member = tarfile.TarInfo(f"./{name}")
            member.size = len(content)
            packed.addfile(member, io.BytesIO(content))
    return data.getvalue()


def parquet(**columns):
    data = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(columns), data, compression="zstd")
    return data.getvalue()


def workbook(**sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()
