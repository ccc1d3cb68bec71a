"""Grow a parsed corpus to any size without parsing, so that its vocabulary grows too.

Each further copy of a document has its figures and its rare words respelled, in the text and in the
frames alike, by a cipher of that copy's own. Lengths stay the same, so every offset holds.
"""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, count, islice
from string import ascii_lowercase, digits

from msgspec.structs import replace

from patternsmith.patterns.documents import Document, Source
from patternsmith.patterns.frames import Parse

# A word is rare if no more documents than this hold it.
RARE = 3
_WORD = re.compile(r"[A-Za-z]{3,}|[0-9]+")


def grown(documents: Sequence[Document], size: int) -> Iterator[Document]:
    """The documents themselves, and then varied copies of them, `size` in all."""
    spread = Counter(w for d in documents for w in set(_WORD.findall(d.text.lower())))
    rare = {word for word, holders in spread.items() if holders <= RARE}
    copies = (_copy(documents, rare, number) for number in count(1))
    return islice(chain(documents, chain.from_iterable(copies)), size)


def _copy(documents: Sequence[Document], rare: set[str], number: int) -> Iterator[Document]:
    respell = _respelling(rare, number)
    for document in documents:
        phrases = [
            replace(p, head=respell(p.head), term=respell(p.term)) for p in document.parse.phrases
        ]
        frames = [replace(f, trigger=respell(f.trigger)) for f in document.parse.frames]
        parse = Parse(document.parse.sentences, phrases, frames)
        text, title = respell.__wrapped__(document.text), respell(document.source.title)
        yield Document(f"{document.id}+{number}", text, Source(title), parse)


def _respelling(rare: set[str], seed: int) -> Callable[[str], str]:
    draw = random.Random(seed)
    letters, figures = ("".join(draw.sample(s, len(s))) for s in (ascii_lowercase, digits))
    cipher = str.maketrans(
        ascii_lowercase + ascii_lowercase.upper() + digits, letters + letters.upper() + figures
    )

    def word(found: re.Match[str]) -> str:
        text = found[0]
        return text.translate(cipher) if text.lower() in rare or text.isdigit() else text

    return cache(lambda text: _WORD.sub(word, text))
