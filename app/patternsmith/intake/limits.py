"""The stated limits on input. Each is well above real use, and docs/files.md lists them."""

from patternsmith.errors import UserError

MB = 1024 * 1024

MAX_UPLOAD_BYTES = 2048 * MB
MAX_UNPACKED_BYTES = 20 * 1024 * MB
# Text packs about four to one, so an archive that swells far more is refused long before the cap.
MAX_UNPACK_RATIO = 200
ALWAYS_UNPACKED_BYTES = 256 * MB
MAX_ARCHIVE_NESTING = 5
# CSV, TSV and JSON Lines are streamed. Every other format is held in memory whole.
MAX_WHOLE_FILE_BYTES = 256 * MB
MAX_DOCUMENT_CHARACTERS = 10_000_000
# JSON may spell one character with six.
MAX_LINE_CHARACTERS = 6 * MAX_DOCUMENT_CHARACTERS
MAX_ID_CHARACTERS = 500


class LimitError(UserError):
    """Input past a stated limit. Unlike a broken file, it stops the reading."""


def unpack_allowance(packed_bytes: int) -> int:
    """How many bytes an archive of this size may unpack to, inner archives included."""
    return min(MAX_UNPACKED_BYTES, max(ALWAYS_UNPACKED_BYTES, packed_bytes * MAX_UNPACK_RATIO))


def check_whole_file(size: int, source: str) -> None:
    if size > MAX_WHOLE_FILE_BYTES:
        raise LimitError(
            f"{source} holds {size / MB:,.0f} MB, past the limit of "
            f"{MAX_WHOLE_FILE_BYTES // MB} MB for a file of its format. "
            "Split it, or save it as CSV or JSON Lines."
        )


def check_document(text: str, source: str) -> None:
    if len(text) > MAX_DOCUMENT_CHARACTERS:
        raise LimitError(
            f"{source} holds a text of {len(text):,} characters, past the limit of "
            f"{MAX_DOCUMENT_CHARACTERS:,} for one document. Split it into several."
        )
