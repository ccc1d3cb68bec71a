"""Learn from the reader's answers how each role is worded, so that `apply` needs no reader."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from patternsmith.extraction.evidence import PhraseFacts
from patternsmith.extraction.surface import BASELINE, Surface, Taught
from patternsmith.extraction.weighing import LEAST_WEIGHT
from patternsmith.index.arrays import Floats, Ints, distinct, logistic
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.guided.models.sample import Sample
from patternsmith.learning.guided.parameters import Teaching
from patternsmith.learning.logistic import fit_with_prior, own_pull
from patternsmith.project.questions import questions_of
from patternsmith.project.state import ProjectState
from patternsmith.project.teaching import ReaderAnswer, ReaderAnswered

LIST_WORDS = ("and", "or", ",")
LESSONS_KEPT = 6


class Lesson(NamedTuple):
    weights: dict[str, float]
    """A logistic model of whether a referent answers a question. Empty if few did."""
    referents: Ints
    """Those that it was fitted to."""
    answered: Floats
    own_pull: Floats


class Lessons(NamedTuple):
    taught: Taught
    by_role: list[Lesson]

    def answered(self, sample: Sample) -> Floats:
        """Role by sampled phrase: the reader's own answer where it read, and else what it taught.

        It is 0 for a role that no reader has taught.
        """
        chances: Floats = np.nan_to_num(logistic(self.taught.log_odds(sample.phrases)), copy=False)
        for role, lesson in enumerate(self.by_role):
            read = sample.has(lesson.referents)
            chances[role, sample.places(lesson.referents[read])] = lesson.answered[read]
        return chances


def taught_by_reader(corpus: Corpus, facts: PhraseFacts, state: ProjectState) -> Lessons:
    readings = state.readings_in_use
    questions = tuple(questions_of(state).values())
    key = questions, identity_of(readings)
    return corpus.remember(
        "taught", key, lambda: _teach(facts, readings, questions), keep=LESSONS_KEPT
    )


def identity_of(readings: Sequence[ReaderAnswered]) -> Hashable:
    """One model gives the same answers to the same questions about the same passages."""
    return tuple(hash((r.credit, *r.questions, *(p[:3] for p in r.passages))) for r in readings)


def _teach(
    facts: PhraseFacts, readings: Sequence[ReaderAnswered], questions: Sequence[str]
) -> Lessons:
    """The passages that were read are scored as if they had not been, since new text has not."""
    lessons = [_learn(facts, readings, question) for question in questions]
    taught = Taught(facts, [lesson.weights for lesson in lessons])
    for role, lesson in enumerate(lessons):
        taught.shift(role, lesson.referents, -lesson.own_pull)
    return Lessons(taught, lessons)


def answers_to(
    index: CorpusIndex, readings: Sequence[ReaderAnswered], question: str
) -> tuple[Ints, Floats]:
    """The referents in the passages that were read, and how far each was the answer."""
    seen: list[Ints] = [np.zeros(0, int)]
    referents: list[int] = []
    chances: list[float] = []
    for reading in (r for r in readings if question in r.questions):
        number = reading.questions.index(question)
        for doc, start, end, answers in reading.passages:
            phrases = index.phrases_within(doc, start, end)
            phrases = phrases[~index.unresolved[phrases]]
            seen.append(index.referent[phrases])
            for answer in (a for a in answers if a.question == number):
                found = {int(index.referent[p]) for p in _phrases_of(index, phrases, answer)}
                referents += found
                chances += [answer.probability] * len(found)
    read = distinct(np.concatenate(seen))
    answered = np.bincount(np.searchsorted(read, referents), chances, len(read))
    # The reader leans toward "no answer", so its weak answers are worth more than they seem.
    return read, answered.clip(max=1) ** Teaching.confidence_power


def _phrases_of(index: CorpusIndex, phrases: Ints, answer: ReaderAnswer) -> Iterator[int]:
    """The first whole phrase that an answer touches, and the rest of a list that follows it."""
    starts, ends = index.phrase_start[phrases], index.phrase_end[phrases]
    touched = np.flatnonzero((starts < answer.end) & (ends > answer.start))
    within = touched[ends[touched] <= answer.end + 1]
    touched, reached = within if len(within) else touched, -1
    for place in touched[np.lexsort((-ends[touched], starts[touched]))]:
        phrase = int(phrases[place])
        following = index.vocabulary[index.word_before[phrase]]
        if reached < 0 or (starts[place] >= reached and following in LIST_WORDS):
            reached = ends[place]
            yield phrase


def _learn(facts: PhraseFacts, readings: Sequence[ReaderAnswered], question: str) -> Lesson:
    referents, targets = answers_to(facts.index, readings, question)
    if targets.sum() < Teaching.least_answers:
        return Lesson({}, referents[:0], targets[:0], targets[:0])
    surface = Surface(facts, distinct(facts.index.phrase_document[referents]))
    features = surface.features[np.searchsorted(surface.referents, referents)]
    uses = np.bincount(features.indices, minlength=features.shape[1])
    columns, rate = np.flatnonzero(uses >= Teaching.least_uses), float(targets.mean())
    features = sparse.hstack([np.ones((len(targets), 1)), features[:, columns]], format="csr")
    beforehand = np.append(np.log(rate / (1 - rate + 1e-6)), np.zeros(len(columns)))
    spread = np.full(len(beforehand), Teaching.spread)
    weights = fit_with_prior(features, targets, beforehand, spread, tolerance=1e-4).round(2)

    weightiest = np.argsort(-np.abs(weights[1:]), kind="stable")[: Teaching.most_weights]
    kept = {surface.names[columns[n]]: float(weights[n + 1]) for n in weightiest}
    named = {name: weight for name, weight in sorted(kept.items()) if abs(weight) >= LEAST_WEIGHT}
    pull = own_pull(features, targets, weights, spread)
    return Lesson({BASELINE: float(weights[0]), **named}, referents, targets, pull)
