"""What a learned base must beat: the simplest way to join its rows, and its teacher."""

from collections import defaultdict

from msgspec.structs import replace

from patternsmith.evaluation.heads import head_of
from patternsmith.evaluation.scoring import Scores, score_events
from patternsmith.extraction.events import Event, Filler
from patternsmith.extraction.extractor import Extractor
from patternsmith.learning.guided.passages import passage_around
from patternsmith.patterns.base import PatternBase
from patternsmith.patterns.scenario import Scenario
from patternsmith.workflows.review.simulation import HeldOut
from support.readers import RememberingReader

SHARE_OF_BEST = 0.7
READER_CUTOFFS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)


def simple_join(base: PatternBase, held_out: HeldOut) -> Scores:
    """One row a document, one filler a head, and none far below its role's best."""
    rows = []
    for reading in Extractor(base).read_all(held_out.documents):
        if not (events := reading.events(joined=False)):
            continue
        by_role: dict[str, dict[str, Filler]] = defaultdict(dict)
        for filler in sorted((f for e in events for f in e.fillers), key=lambda f: f.confidence):
            by_role[filler.role][head_of(filler.text)] = filler
        kept = [
            filler
            for own in by_role.values()
            for filler in own.values()
            if filler.confidence >= SHARE_OF_BEST * max(f.confidence for f in own.values())
        ]
        rows.append(replace(events[0], fillers=kept))
    return score_events(held_out.key, rows, set())


def reader_alone(scenario: Scenario, base: PatternBase, held_out: HeldOut) -> Scores:
    """Its best answer to each question, in the opening of each document that the base keeps.

    The cut-off is the one that scores best on these very documents, which favours the reader.
    """
    reader, rows = RememberingReader(), []
    questions = {role: text for own in scenario.questions.values() for role, text in own.items()}
    for reading in Extractor(base).read_all(held_out.documents):
        if reading.relevant and reading.document.parse.sentences:
            doc, _, text = passage_around(reading.document, 0)
            answers = reader.answer((question, text) for question in questions.values())
            fillers = [
                Filler(role, text[start:end], start, end, probability, "")
                for role, found in zip(questions, answers, strict=True)
                for start, end, probability in found[:1]
            ]
            rows.append(Event(doc, "", "", 1, "", 0, fillers))

    def scores_at(cutoff: float) -> Scores:
        kept = [replace(r, fillers=[f for f in r.fillers if f.confidence >= cutoff]) for r in rows]
        return score_events(held_out.key, [row for row in kept if row.fillers], set())

    return max(map(scores_at, READER_CUTOFFS), key=lambda scores: scores.mean_f)
