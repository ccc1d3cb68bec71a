"""The terms under which a document is found: its words' stems, without case or accents.

Terms are stored. A change to how they are made needs a migration that makes them again.
"""

import hashlib
import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii
from Stemmer import Stemmer

# Letters and digits part, so that "COVID19" is "COVID-19". A number keeps its decimals.
WORD = re.compile(r"[^\W\d_]{1,60}|\d{1,30}(?:,\d{3}\b){0,5}(?:\.\d{1,20})?")
_NOT_IN_A_TERM = re.compile(r"[^a-z0-9.]")
_FILE_NAME = re.compile(r"(.+)\.[a-z][a-z0-9]{1,7}", re.IGNORECASE)
_PLACE_IN_A_FILE = re.compile(r", (?:line|row|record|article|message|sheet|reference) .*")
# Without a cache of its own, the stemmer has no state for threads to share.
_STEMMER = Stemmer("english", maxCacheSize=0)


@lru_cache(maxsize=2**16)
def term_for(word: str) -> str:
    """Lower-case ASCII, and never empty."""
    stem: str = _STEMMER.stemWord(_NOT_IN_A_TERM.sub("", anyascii(word).lower()))
    return stem or name_term(word)


def terms_in(text: str) -> list[str]:
    return list(map(term_for, WORD.findall(unicodedata.normalize("NFC", text))))


def as_line(terms: list[str]) -> str:
    """Each term has a space on either side, so that a search for one finds no part of another."""
    return f" {' '.join(terms)} "


def name_term(name: str) -> str:
    """One term for a whole id, file name or title, which no word of a text gives."""
    plain = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return "0x" + hashlib.blake2b(plain.encode(), digest_size=8).hexdigest()


def document_line(document_id: str, original_id: str, title: str, origin: str, text: str) -> str:
    """All of a document's terms. A full stop keeps a phrase from running into the next part.

    The words of a file's name count only where the file is the document. Otherwise a search for
    "shooting" would find every row of shootings.csv.
    """
    path = _PLACE_IN_A_FILE.sub("", origin)
    last_of_id = original_id.rpartition("/")[2]
    files = (path.rpartition("/")[2], last_of_id.partition("#")[0])
    names = {document_id, original_id, last_of_id, title, path}
    names.update(filter(_FILE_NAME.fullmatch, files))
    own_file = "://" not in original_id and _FILE_NAME.fullmatch(last_of_id)
    heading = [*terms_in(title), ".", *terms_in(own_file[1] if own_file else ""), "."]
    # Twice, so that a word of the heading weighs more than a word of the text.
    return as_line([*sorted(map(name_term, names - {""})), *heading, *heading, *terms_in(text)])
