"""How much of a parse survives upper-casing: capitals.py CORPUS [--documents N]

CORPUS is JSON Lines with a `text` field, gzipped or not, in ordinary mixed case. Each document is
parsed as it stands and in capitals, and the second parse is scored against the first.
"""

import argparse
import gzip
import json
import random
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from patternsmith.language.pool import parse_stream
from patternsmith.patterns.frames import ORG, PERSON, PLACE, Parse

Facts = Counter[tuple[object, ...]]

FLOORS = {"triples": 90, "names": 72}


def triples(parse: Parse) -> Facts:
    """Each verb, slot and filler's head."""
    return Counter(
        (frame.trigger, slot, parse.phrases[filler].head)
        for frame in parse.frames
        if frame.pos == "verb"
        for slot, fillers in frame.slots.items()
        for filler in fillers
    )


def names(parse: Parse) -> Facts:
    """Each person's, organisation's and place's exact span and class."""
    return Counter(
        (phrase.start, phrase.end, phrase.name_class)
        for phrase in parse.phrases
        if phrase.name_class in (PERSON, ORG, PLACE) and not phrase.pronoun
    )


def f_score(
    originals: list[Parse], capitals: list[Parse], facts: Callable[[Parse], Facts]
) -> float:
    shared = total = 0
    for original, capital in zip(originals, capitals, strict=True):
        wanted, found = facts(original), facts(capital)
        shared += (wanted & found).total()
        total += wanted.total() + found.total()
    return round(200 * shared / total, 1)


def upper_case(text: str) -> str:
    """Capitals at the same offsets, so a letter such as "ß" stays as it is."""
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in text)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("--documents", type=int, default=300)
    options = arguments.parse_args()
    opener = gzip.open if options.corpus.suffix == ".gz" else open
    with opener(options.corpus, "rt", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines if line.strip()]
    texts = random.Random(0).sample(texts, min(options.documents, len(texts)))
    parses = [parse for _, parse in parse_stream([*texts, *map(upper_case, texts)], str)]
    originals, capitals = parses[: len(texts)], parses[len(texts) :]
    scores = {facts.__name__: f_score(originals, capitals, facts) for facts in (triples, names)}
    print(json.dumps({"documents": len(texts), **scores}))
    if short := [name for name, floor in FLOORS.items() if scores[name] < floor]:
        sys.exit(f"Below the floor: {', '.join(f'{name} ({FLOORS[name]})' for name in short)}")


if __name__ == "__main__":
    main()
