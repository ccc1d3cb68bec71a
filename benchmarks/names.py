"""Draw resolved names at random, for a reader to judge: names.py CORPUS [--seed N]

CORPUS is JSON Lines with a `text` field, gzipped or not. A resolved name is a pronoun, a short name
or a description that leads to a fuller name. Each is printed in [[brackets]] in its context.
"""

import argparse
import gzip
import json
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from patternsmith.language.pool import parse_stream
from patternsmith.patterns.frames import ORG, PERSON, PLACE, Parse, Phrase

BEFORE, AFTER = 400, 80


def resolved_names(text: str, parse: Parse) -> Iterator[tuple[str, Phrase]]:
    """Each with its kind. A title that stands beside its name is left out, as too easy."""
    for phrase in parse.phrases:
        full = parse.phrases[phrase.entity]
        is_name = phrase.name_class in (PERSON, ORG, PLACE)
        if is_name and spelling(text, phrase) != spelling(text, full):
            is_short = text[phrase.start : phrase.end] != text[phrase.start : phrase.end].lower()
            yield "pronoun" if phrase.pronoun else "short" if is_short else "description", phrase


def spelling(text: str, phrase: Phrase) -> list[str]:
    return text[phrase.start : phrase.end].lower().replace(".", "").split()


def in_context(text: str, parse: Parse, phrase: Phrase) -> str:
    full = parse.phrases[phrase.entity]
    before, after = text[max(phrase.start - BEFORE, 0) : phrase.start], text[phrase.end :][:AFTER]
    passage = f"{before}[[{text[phrase.start : phrase.end]}]]{after}"
    return " ".join(f"{text[full.start : full.end]} <= {passage}".split())


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("--documents", type=int, default=150)
    arguments.add_argument("--names", type=int, default=100)
    arguments.add_argument("--seed", type=int, default=0)
    options = arguments.parse_args()
    opener = gzip.open if options.corpus.suffix == ".gz" else open
    with opener(options.corpus, "rt", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines if line.strip()]
    chance = random.Random(options.seed)
    texts = chance.sample(texts, min(options.documents, len(texts)))
    found = [
        (kind, in_context(text, parse, phrase))
        for text, parse in parse_stream(texts, str)
        for kind, phrase in resolved_names(text, parse)
    ]
    for number, (kind, line) in enumerate(chance.sample(found, min(options.names, len(found))), 1):
        print(f"{number}. {kind}: {line}")
    print(json.dumps({"documents": len(texts), **Counter(kind for kind, _ in found)}))


if __name__ == "__main__":
    main()
