"""Draw frames whose factual labels are to be read and checked: factuality.py CORPUS [--seed N]

CORPUS is any file that `patternsmith parse` reads. Frames of event-like verbs are drawn at random
from a sample of its documents, so many for each label, since nearly all frames are plain facts.
Each is printed with its label and its sentence, in which the verb stands in [[brackets]].
"""

import argparse
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

from patternsmith.intake.documents import GUESS
from patternsmith.intake.reading import read_documents
from patternsmith.language.pool import parse_stream
from patternsmith.language.text.word_lists import word_set
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import Frame, Parse

DRAWS = {"denied": 25, "planned": 25, "alleged": 10, "fact": 40}
EVENT_VERBS = word_set(
    """abduct acquire adopt announce appoint approve arrest arrive assault attack attend ban beat
    bomb break build burn buy cancel capture cause charge close collapse convict crash create cut
    damage defeat deliver deploy deport destroy detain die dismiss elect enter escape evacuate
    execute expel explode fall fine fire flee hack hire hit impose increase infect injure invade
    invest jail join kidnap kill launch leave lose meet merge move murder nominate open pass pay
    publish purchase quit raid raise rape recall receive reduce release remove replace rescue
    resign retire return rise rob seize sell send sentence shoot sign stab steal strike sue suspend
    transfer travel violate visit vote win withdraw wound"""
)


def label_of(frame: Frame) -> str:
    marks = {"denied": frame.negated, "planned": frame.planned, "alleged": frame.alleged}
    return next((label for label, is_set in marks.items() if is_set), "fact")


def draw(parsed: Iterable[tuple[str, Parse]], seed: int) -> Iterator[str]:
    by_label: dict[str, list[str]] = {label: [] for label in DRAWS}
    for text, parse in parsed:
        for frame in parse.frames:
            if frame.pos == "verb" and frame.trigger in EVENT_VERBS:
                start, end = parse.sentences[frame.sentence]
                verb = text[frame.start : frame.end]
                marked = f"{text[start : frame.start]}[[{verb}]]{text[frame.end : end]}"
                by_label[label_of(frame)].append(" ".join(marked.split()))
    for label, sentences in by_label.items():
        yield f"# {label}: {len(sentences)} frames"
        drawn = random.Random(seed).sample(sentences, min(DRAWS[label], len(sentences)))
        yield from (f"{label} {n}: {sentence}" for n, sentence in enumerate(drawn, 1))


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpus", type=Path)
    arguments.add_argument("--documents", type=int, default=300)
    arguments.add_argument("--seed", type=int, default=0)
    options = arguments.parse_args()
    read = read_documents([options.corpus], GUESS)
    texts = [document.text for document in read if isinstance(document, Document)]
    texts = random.Random(options.seed).sample(texts, min(options.documents, len(texts)))
    print(*draw(parse_stream(texts, str), options.seed), sep="\n")


if __name__ == "__main__":
    main()
