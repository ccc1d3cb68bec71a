"""Building frames and matching on parsed text, beside spaCy's DependencyMatcher.

Both sides get the same Docs and the same patterns: the corpus's commonest verbs with a subject or
object. Times are CPU seconds, the best of a few rounds. The last line is JSON.
"""

import argparse
import json
import sys
import time
from collections import Counter
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import spacy
from spacy.matcher import DependencyMatcher
from spacy.tokens import Doc

from patternsmith.collector import collect_seldom
from patternsmith.extraction.dependency_patterns import dependency_patterns
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.intake.reading import read_documents
from patternsmith.language.parsing import parse_doc
from patternsmith.language.pipeline import DEFAULT_PARSER, pipeline_folder
from patternsmith.patterns.base import FORMAT_VERSION, ApprovedPattern, PatternBase
from patternsmith.patterns.documents import Document
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import ANYTHING, Pattern

LEAST_RATIO, MOST_GROWTH = 5.0, 1.5
FEW, MANY, ROUNDS = 100, 1000, 3


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, required=True)
    parser.add_argument("--documents", type=int, default=400)
    arguments = parser.parse_args()
    # As in every Patternsmith command. Both sides run under it.
    collect_seldom()
    items = read_documents([arguments.corpora / "reuters-tune.jsonl.gz"])
    texts = [d.text for d in islice(items, arguments.documents) if isinstance(d, Document)]
    docs = list(spacy.load(pipeline_folder()).pipe(texts))
    words = sum(len(text.split()) for text in texts)
    patterns = _commonest_patterns(docs)

    seconds = {
        f"DependencyMatcher, {FEW} patterns": _time(_spacy_matching(patterns[:FEW], docs), docs),
        f"Patternsmith, {FEW} patterns": _time(_our_matching(patterns[:FEW]), docs),
        f"Patternsmith, {len(patterns)} patterns": _time(_our_matching(patterns), docs),
    }
    for name, spent in seconds.items():
        print(f"{name}: {words / spent:,.0f} words a second")
    theirs, few, many = seconds.values()
    print(json.dumps({"ratio": round(theirs / few, 2), "growth": round(many / few, 2)}))
    return theirs / few < LEAST_RATIO or many / few > MOST_GROWTH


def _commonest_patterns(docs: list[Doc]) -> list[Pattern]:
    counts: Counter[tuple[str, str, str]] = Counter()
    for parse in map(parse_doc, docs):
        counts.update(
            (frame.trigger, slot, value)
            for frame in parse.frames
            for slot in ("subj", "obj")
            for place in frame.slots.get(slot, ())
            for value in (ANYTHING, parse.phrases[place].name_class)
            if frame.pos == "verb" and value
        )
    return [Pattern.on("verb", verb, {s: v}) for (verb, s, v), _ in counts.most_common(MANY)]


def _our_matching(patterns: list[Pattern]) -> Callable[[list[Doc]], object]:
    def match(docs: list[Doc]) -> object:
        index = CorpusIndex.of([Document("", doc.text, parse=parse_doc(doc)) for doc in docs])
        return [index.match(pattern, lexicon) for pattern in patterns]

    lexicon = Lexicon({})
    return match


def _spacy_matching(patterns: list[Pattern], docs: list[Doc]) -> Callable[[list[Doc]], object]:
    base = PatternBase(
        format_version=FORMAT_VERSION,
        name="Benchmark",
        method="exdisco",
        parser=DEFAULT_PARSER,
        patterns=[ApprovedPattern(pattern=p, origin="written", use="unmapped") for p in patterns],
    )
    matcher = DependencyMatcher(docs[0].vocab)
    for exported in dependency_patterns(base)["patterns"]:
        matcher.add(exported["key"], exported["variants"])
    return lambda docs: list(map(matcher, docs))


def _time(match: Callable[[list[Doc]], object], docs: list[Doc]) -> float:
    def one_round() -> float:
        started = time.process_time()
        match(docs)
        return time.process_time() - started

    return min(one_round() for _ in range(ROUNDS))


if __name__ == "__main__":
    sys.exit(main())
