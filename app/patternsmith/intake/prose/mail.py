"""Mail: one message, or a mailbox of them."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import Message
from email.utils import parseaddr

from patternsmith.intake import limits
from patternsmith.intake.dates import read_date
from patternsmith.intake.documents import Problem
from patternsmith.intake.files import File
from patternsmith.intake.prose.article import Article
from patternsmith.intake.prose.pages import page_from
from patternsmith.intake.sources import web_address
from patternsmith.intake.text import declared_encoding, decode
from patternsmith.patterns.documents import Source

# The line that opens each message has a time in it, and a header under it.
_NEXT_MESSAGE = re.compile(rb"\nFrom [^\n]{0,300}\d\d:\d\d[^\n]{0,40}\n(?=[!-9;-~]{1,80}:)")
_LONGEST_OPENING = 500
_ESCAPED_FROM = re.compile(rb"\n>(>*From )")
_LONGEST_HEADER = 2000
_URL_HEADERS = ("archived-at", "content-location", "content-base", "x-url")
# A plain part this much shorter than the page beside it only says where to see the page.
_STUB_RATIO = 3


def read_message(file: File) -> Iterator[Article | Problem]:
    return _read(file.read(), file.source, "")


def read_mailbox(file: File) -> Iterator[Article | Problem]:
    for number, data in enumerate(_messages(file), 1):
        source = f"{file.source}, message {number}"
        yield from _read(_ESCAPED_FROM.sub(rb"\n\1", data), source, f"{file.name}#{number}")


def _messages(file: File) -> Iterator[bytes]:
    """As the standard library's `mailbox` would give them, if it could read inside an archive."""
    # Old Macs end their lines with a carriage return.
    ending = b"\n" if b"\n" in file.head(_LONGEST_OPENING) else b"\r"
    file.stream.seek(0)
    waiting = bytearray(b"\n")
    while block := file.stream.read(limits.MB):
        searched, start = max(0, len(waiting) - _LONGEST_OPENING), 0
        waiting += block.replace(ending, b"\n")
        for opening in list(_NEXT_MESSAGE.finditer(waiting, searched)):
            if message := bytes(waiting[start : opening.start()]).strip():
                yield message
            start = opening.end()
        del waiting[:start]
        limits.check_whole_file(len(waiting), f"A message in {file.source}")
    if message := bytes(waiting).strip():
        yield message


def _read(data: bytes, source: str, own_id: str) -> Iterator[Article | Problem]:
    lines = max(data.count(b"\n"), data.count(b"\r"))
    limits.check_count(lines, limits.MAX_MAIL_LINES, "lines in one message", source)
    # The quoted-printable decoder drops all that follows a wrapped line, up to the next "\n".
    data = re.sub(rb"=\r(?!\n)", b"=\n", data)
    attachments: list[str] = []
    try:
        message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip())
        text = _text_of(message, source, attachments)
    except RecursionError:
        yield Problem(source, "Its parts are nested too deeply to be read.")
        return
    if attachments:
        names = ", ".join(attachments[:10])
        yield Problem(source, f"Attachments were not read: {names}. Save them, and import them.")
    name, address = parseaddr(_raw_header(message, "from"))
    details = Source(
        _decoded(_raw_header(message, "subject")),
        read_date(_raw_header(message, "date") or _raw_header(message, "sent")),
        next(filter(None, (web_address(_raw_header(message, h)) for h in _URL_HEADERS)), ""),
        _decoded(name or address),
        source,
        {h: value for h in ("from", "to") if (value := _decoded(_raw_header(message, h)))},
    )
    yield Article(text, details, own_id)


def _raw_header(message: Message, name: str) -> str:
    value = next((str(value) for key, value in message.raw_items() if key.lower() == name), "")
    return " ".join(decode(value[:_LONGEST_HEADER].encode("ascii", "surrogateescape")).split())


def _decoded(header: str) -> str:
    """A header with its encoded words, such as "=?utf-8?q?Caf=C3=A9?=", spelled out."""
    return str(policy.default.header_factory("subject", header)) if "=?" in header else header


def _text_of(part: Message, source: str, attachments: list[str]) -> str:
    """The text that a mail program shows, that of forwarded messages included."""
    payload = part.get_payload()
    if isinstance(payload, list):
        texts = [_text_of(p, source, attachments) for p in payload if isinstance(p, Message)]
        if part.get_content_subtype() != "alternative":
            return "\n\n".join(filter(None, texts))
        longest = max(map(len, texts), default=0)
        return next((text for text in texts if len(text) * _STUB_RATIO >= longest), "")
    kind, is_attached = part.get_content_type(), part.get_content_disposition() == "attachment"
    # A multipart message whose boundary is missing arrives here as one piece of text.
    if is_attached or not kind.startswith(("text/plain", "text/html", "multipart/")):
        if is_attached or part.get_content_maintype() not in ("image", "text"):
            attachments.append(_decoded(part.get_filename() or kind))
        return ""
    data = part.get_payload(decode=True)
    charset = declared_encoding(part.get_content_charset())
    text = decode(data, charset).replace("\r\n", "\n") if isinstance(data, bytes) else ""
    if kind == "text/html":
        return page_from(text, source).text
    if str(part.get_param("format")).lower() == "flowed":
        # A line that ends in a space runs on.
        gap = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?<!\n--) \n(?!\n)(?:>+ ?)?", gap, text)
    return text.strip()
