"""Documents that a program sends to the API, checked and written out as JSON Lines."""

import codecs
import re
from typing import IO, Annotated

import msgspec
from msgspec import Meta, Struct

from patternsmith.errors import UserError
from patternsmith.intake.documents import Columns
from patternsmith.intake.limits import MAX_DOCUMENT_CHARACTERS, MAX_ID_CHARACTERS
from patternsmith.intake.sources import day_of_publication

# Half of a surrogate pair, as in a text that was cut inside an emoji. The other two choices step
# over an escaped backslash and a whole pair.
_HALF_A_PAIR = re.compile(rb"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)", re.IGNORECASE)


class NewDocument(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    id: Annotated[str, Meta(min_length=1, max_length=MAX_ID_CHARACTERS)]
    text: Annotated[str, Meta(max_length=MAX_DOCUMENT_CHARACTERS)]
    title: str = ""
    published: Annotated[str | None, Meta(description="A date, such as 2017-03-08.")] = None
    url: str | None = None
    publisher: str | None = None


class Documents(Struct, forbid_unknown_fields=True):
    documents: Annotated[list[NewDocument], Meta(min_length=1)]


class NewCorpus(Documents):
    name: str


def read_posted(body: bytes, shape: type[Documents]) -> Documents:
    """It stops at the first mistake, however many records repeat it, and says where that is."""
    body = _HALF_A_PAIR.sub(lambda found: rb"\ufffd" if found[1] else found[0], body)
    try:
        posted = msgspec.json.decode(body.removeprefix(codecs.BOM_UTF8), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UserError(
            f"Nothing was changed. {error}. A document has an id and a text, and may have a "
            "title, published, url and publisher."
        ) from error
    for place, document in enumerate(posted.documents):
        try:
            day = day_of_publication(document.published)
        except UserError as error:
            raise UserError(f"Nothing was changed. `$.documents[{place}]`: {error}") from error
        document.published = day.isoformat() if day else None
    return posted


def write_posted(documents: list[NewDocument], file: IO[bytes]) -> Columns:
    """Gives the columns to read the file by."""
    optional = {"date": "published", "url": "url", "publisher": "publisher"}
    used = [name for name in optional.values() if any(getattr(d, name) for d in documents)]
    for document in documents:
        record = {name: getattr(document, name) for name in ("id", "title", "text", *used)}
        file.write(msgspec.json.encode(record) + b"\n")
    date, url, publisher = (name if name in used else "" for name in optional.values())
    return Columns(text="text", id="id", title="title", date=date, url=url, publisher=publisher)
