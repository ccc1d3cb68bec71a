"""The stated limits on input. Each is well above real use, and docs/files.md lists them."""

from collections.abc import Iterable

from patternsmith.errors import UserError

MB = 1024 * 1024

MAX_UPLOAD_BYTES = 2048 * MB
MAX_UNPACKED_BYTES = 20 * 1024 * MB
# Text packs about four to one, so an archive that swells far more is refused long before the cap.
MAX_UNPACK_RATIO = 200
ALWAYS_UNPACKED_BYTES = 256 * MB
MAX_ARCHIVE_NESTING = 5
# Tables of text, Parquet and mailboxes are streamed. Every other format is held in memory whole.
MAX_WHOLE_FILE_BYTES = 256 * MB
MAX_DOCUMENT_CHARACTERS = 10_000_000
# JSON may spell one character with six.
MAX_LINE_CHARACTERS = 6 * MAX_DOCUMENT_CHARACTERS
MAX_ID_CHARACTERS = 500
# Each of these costs far more to read than its few bytes suggest.
MAX_TAGS = 1_000_000
MAX_NESTING = 5_000
MAX_MAIL_LINES = 1_000_000
MAX_EMPTY_CELLS = 50_000_000
MAX_RTF_CHARACTERS = 25_000_000
MAX_EXPORT_LINES = 3_000_000
# A spreadsheet may save all its million rows, empty as they are.
MAX_BLANK_CHARACTERS = 50_000_000
MAX_USELESS_ROWS = 100_000


class LimitError(UserError):
    """Input past a stated limit. Unlike a broken file, it stops the reading."""


def unpack_allowance(packed_bytes: int) -> int:
    """How many bytes an archive of this size may unpack to, inner archives included."""
    return min(MAX_UNPACKED_BYTES, max(ALWAYS_UNPACKED_BYTES, packed_bytes * MAX_UNPACK_RATIO))


class Allowance:
    """The bytes that a packed file, with all those inside it, may still unpack to."""

    def __init__(self, source: str, packed_bytes: int) -> None:
        self._source = source
        self._limit = unpack_allowance(packed_bytes)
        self._spent = 0

    def spend(self, size: int) -> None:
        self._spent += size
        if self._spent > self._limit:
            raise LimitError(
                f"{self._source} unpacks to more than {self._limit // MB:,} MB, the limit for a "
                "packed file of its size. If you trust it, unpack it and import what it holds."
            )


def check_whole_file(size: int, source: str) -> None:
    if size > MAX_WHOLE_FILE_BYTES:
        raise LimitError(
            f"{source} holds {size / MB:,.0f} MB, past the limit of "
            f"{MAX_WHOLE_FILE_BYTES // MB} MB for a file of its format. "
            "Split it, or save it as CSV or JSON Lines."
        )


def check_line(characters: int, source: str) -> None:
    if characters > MAX_LINE_CHARACTERS:
        raise LimitError(
            f"{source} has a line past the limit of {MAX_LINE_CHARACTERS:,} characters. "
            "Put each document in a record of its own."
        )


def check_count(count: int, limit: int, things: str, source: str) -> None:
    if count > limit:
        raise LimitError(f"{source} is past the limit of {limit:,} {things}. Trim or split it.")


def check_useless_rows(useless: int, useful: int, source: str) -> None:
    if useless > MAX_USELESS_ROWS + 100 * useful:
        raise LimitError(
            f"{source} is past the limit of {MAX_USELESS_ROWS:,} rows or messages that give no "
            "document, and has hardly any others. Check that it is the right file and text column."
        )


def check_document(text: str, source: str) -> None:
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise LimitError(
            f"{source} holds a text of {len(text):,} characters, past the limit of "
            f"{MAX_DOCUMENT_CHARACTERS:,} for one document. Split it into several."
        )


def check_nesting(opens: Iterable[bool], source: str) -> None:
    """`opens` is true for each tag or brace that opens, and false for each that closes."""
    depth = 0
    for is_opening in opens:
        depth = depth + 1 if is_opening else max(0, depth - 1)
        check_count(depth, MAX_NESTING, "parts inside one another", source)
