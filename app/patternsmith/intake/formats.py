"""Which reader a file needs, by its suffix or, where that says little, by how it starts."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from patternsmith.errors import UserError
from patternsmith.intake.documents import Problem
from patternsmith.intake.files import File
from patternsmith.intake.limits import LimitError
from patternsmith.intake.prose.article import Article
from patternsmith.intake.prose.mail import read_mailbox, read_message
from patternsmith.intake.prose.pages import read_html
from patternsmith.intake.prose.pdf import read_pdf
from patternsmith.intake.prose.plain import read_markdown, read_plain
from patternsmith.intake.prose.rtf import read_rtf
from patternsmith.intake.prose.word import read_docx
from patternsmith.intake.tables.delimited import read_delimited
from patternsmith.intake.tables.json_files import read_json
from patternsmith.intake.tables.parquet import read_parquet
from patternsmith.intake.tables.ris import read_ris
from patternsmith.intake.tables.rows import Table
from patternsmith.intake.tables.workbooks import read_workbook
from patternsmith.intake.text import decode, storable

T = TypeVar("T")

TABLE_READERS: dict[str, Callable[[File], Iterator[Table | Problem]]] = {
    **dict.fromkeys((".csv", ".tsv", ".tab"), read_delimited),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), read_workbook),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), read_json),
    ".parquet": read_parquet,
    ".ris": read_ris,
}
PROSE_READERS: dict[str, Callable[[File], Iterator[Article | Problem]]] = {
    **dict.fromkeys((".txt", ".text"), read_plain),
    **dict.fromkeys((".md", ".markdown"), read_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), read_html),
    ".docx": read_docx,
    ".rtf": read_rtf,
    ".pdf": read_pdf,
    ".eml": read_message,
    ".mbox": read_mailbox,
}

_NAMES = (
    "text, Markdown, HTML, docx, RTF, PDF, eml, mbox, CSV, TSV, xlsx, JSON, JSON Lines, Parquet "
    "or RIS"
)
_HEADERS = r"(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*+)*?"
_STARTS = {
    ".rtf": r"\{\\rtf",
    ".pdf": r"%PDF-\d",
    ".ris": r"TY  - [A-Z]+\s",
    ".mbox": r"From .*\d\d:\d\d.*\n[!-9;-~]+:",
    ".eml": rf"(?i)(?={_HEADERS}from:.*@){_HEADERS}(?:subject|date|message-id):",
    ".html": r"(?i)(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html[\s>])",
}
# A memo may be typed with "From:" and "Subject:", but only a mail program writes these.
_SENT_AS_MAIL = re.compile(rf"{_HEADERS}(?:mime-version|message-id|received):", re.IGNORECASE)
_START_BYTES = 16 * 1024
_CONTROL = re.compile("\x00+|[\x01-\x08\x0e-\x1f]")
_NOT_TEXT = (
    "This is not text in UTF-8, Windows-1252, or UTF-16 with a byte-order mark. Save it as UTF-8."
)


def format_of(file: File) -> str:
    """The suffix that the file's reader is listed under."""
    suffix = file.suffix
    if suffix in (".xlsx", ".xlsm", ".xls", ".ods", ".parquet", ".docx", ".pdf", ".rtf"):
        return suffix
    start = decode(file.head(_START_BYTES)).lstrip()
    is_plain = suffix in (".txt", ".text")
    if is_plain or (suffix not in TABLE_READERS and suffix not in PROSE_READERS):
        found = next((name for name, opening in _STARTS.items() if re.match(opening, start)), "")
        is_typed = found == ".html" or (found == ".eml" and not _SENT_AS_MAIL.match(start))
        if found and not (is_plain and is_typed):
            return found
        # Archives of news often number their stories: "wsj.0001".
        if not (is_plain or suffix == "" or suffix[1:].isdigit()):
            raise UserError(f"{suffix} files are not read. Save it as {_NAMES}.")
        suffix = ".txt"
    if _is_binary(start):
        raise UserError(_NOT_TEXT)
    return suffix


def _is_binary(start: str) -> bool:
    """Whether control characters run all through it, and not only through a damaged row."""
    counts = [len(_CONTROL.findall(line)) for line in start.split("\n")]
    return sum(counts) > max(6, len(start) // 15) and 2 * sum(map(bool, counts)) > len(counts)


def reporting_failure(items: Iterator[T], file: File) -> Iterator[T | Problem]:
    """Pass on what a reader yields. If the file defeats it, end with a Problem."""
    try:
        yield from items
    except (LimitError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except UserError as error:
        yield Problem(file.source, str(error))
    # Libraries raise errors of every type on a damaged file, and a panic in Rust is no Exception.
    except BaseException as error:
        yield Problem(
            file.source,
            f"It cannot be read as a {file.suffix} file ({storable(str(error))[:200]}). "
            "Check that it opens, and save it again.",
        )
