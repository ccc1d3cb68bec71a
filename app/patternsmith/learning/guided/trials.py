"""Have the reader try triggers: does a sentence with "sack" say who left a job?

Likeness of words cannot tell a synonym from a word that is merely related. The reader can, and
it finds wordings that no relevant document has shown yet.
"""

from collections import Counter
from collections.abc import Callable

import numpy as np

from patternsmith.index.arrays import Ints
from patternsmith.learning.guided.parameters import Trying
from patternsmith.learning.guided.passages import for_reading
from patternsmith.learning.guided.probes import probe, stand_ins
from patternsmith.learning.guided.ranking.forecast import Forecaster
from patternsmith.learning.guided.reading import Reader
from patternsmith.learning.guided.wordings_to_try import wordings_to_try
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import NAME_WITHIN, PARTY_SLOTS, SELF, Frame
from patternsmith.project.questions import questions_of
from patternsmith.project.teaching import ReaderAnswered, TriggerTried


def try_triggers(
    reader: Reader, forecaster: Forecaster, progress: Callable[[float], None] = lambda share: None
) -> ReaderAnswered:
    """Each predicate's main question, on the likeliest triggers that were not tried before."""
    model, roles = forecaster.model, _main_roles(forecaster)
    questions = [questions_of(model.state)[model.roles.names[role]] for role in roles]
    due = [
        (number, wording)
        for number, role in enumerate(roles)
        for wording in wordings_to_try(forecaster, role, 1 / len(roles))
    ]
    names = [
        _names_to_probe_with(reader, forecaster, *asked)
        for asked in zip(roles, questions, strict=True)
    ]
    trials = []
    for done, (number, (frames, idiom)) in enumerate(due):
        trial = _try(reader, forecaster, questions, number, frames)._replace(idiom=idiom)
        if (
            (pair := names[number])
            and not idiom
            and trial.share >= Trying.least_probed
            and trial.slot in PARTY_SLOTS
        ):
            meaning = probe(reader, questions[number], trial.trigger, trial.slot, pair)
            trial = trial._replace(meaning=round(meaning, 2))
        trials.append(trial)
        progress(done / len(due))
    return ReaderAnswered(
        credit=reader.credit,
        questions=questions,
        passages=[],
        trials=trials,
        tried_at=model.state.document_count,
        tokens=0,
    )


def _main_roles(forecaster: Forecaster) -> list[int]:
    """For each predicate, a required role, or else one that a seed cannot do without."""
    roles = forecaster.model.roles
    seeds = (a for a, _ in forecaster.model.approved if a.is_given and a.states_event)
    needed = [
        roles.number(assignment)
        for seed in seeds
        for assignment in seed.assignments
        if assignment.slot in seed.pattern.slots
    ]
    by_preference = [*np.flatnonzero(roles.required).tolist(), *needed]
    return sorted({roles.predicate[role]: role for role in reversed(by_preference)}.values())


def _names_to_probe_with(
    reader: Reader, forecaster: Forecaster, role: int, question: str
) -> tuple[str, str] | None:
    """None unless some seed passes the probe, which otherwise does not suit the question."""
    roles = forecaster.model.roles
    if not (names := stand_ins(roles.hints[role])):
        return None
    wordings = (
        (trigger, assignment.slot)
        for seed, _ in forecaster.model.approved
        if seed.is_given and seed.states_event
        for assignment in seed.assignments
        if roles.number(assignment) == role and assignment.slot in PARTY_SLOTS
        for trigger in sorted(roles.lexicon.members(seed.pattern.trigger).words)
    )
    meanings = (probe(reader, question, *wording, names) for wording in wordings)
    return names if any(meaning >= Trying.sure_meaning for meaning in meanings) else None


def _try(
    reader: Reader, forecaster: Forecaster, questions: list[str], number: int, frames: Ints
) -> TriggerTried:
    corpus, index = forecaster.model.corpus, forecaster.model.corpus.index
    positions, answered, read = index.frame_document[frames].tolist(), Counter[str](), 0
    for place, position, document in zip(frames, positions, corpus.read(positions), strict=True):
        frame = document.parse.frames[place - index.first_frame[position]]
        answered.update(_answers_by_slot(reader, questions[number], document, frame))
        # Most triggers show at once that they have nothing to do with the question.
        read += 1
        if read >= Trying.first_share * len(frames) and answered.total() < Trying.least_sign:
            break
    slot, total = max(answered.items(), key=lambda pair: pair[1], default=("", 0))
    share = round(total / (read + Trying.smoothing), 2)
    return TriggerTried(number, frame.trigger, frame.pos == "noun", slot, share)


def _answers_by_slot(
    reader: Reader, question: str, document: Document, frame: Frame
) -> dict[str, float]:
    start, end = document.parse.sentences[frame.sentence]
    start, end = max(start, frame.start - Trying.reach), min(end, frame.end + Trying.reach)
    [found] = reader.answer([(question, for_reading(document, start, end))])
    answers = [(start + first, start + after, chance) for first, after, chance in found]

    def chance_of(place: int) -> float:
        phrase = document.parse.phrases[place]
        return sum(p for first, after, p in answers if first < phrase.end and after > phrase.start)

    return {
        slot: min(max(map(chance_of, places), default=0), 1) ** Trying.confidence_power
        for slot, places in frame.slots.items()
        if slot != SELF and not slot.endswith(NAME_WITHIN)
    }
