"""What the reader's trials say about each trigger."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from patternsmith.index.arrays import Flags, Floats, Ints
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.learning.guided.models.roles import RoleModel
from patternsmith.learning.guided.parameters import Trying
from patternsmith.learning.guided.ranking.candidates import Candidates
from patternsmith.project.questions import questions_of
from patternsmith.project.teaching import ReaderAnswered

TRIALS_KEPT = 6


class Trials:
    """Each table is role by word by part of speech, a verb before a noun."""

    def __init__(
        self, index: CorpusIndex, questions: Sequence[str], readings: Sequence[ReaderAnswered]
    ) -> None:
        shape = len(questions), len(index.vocabulary), 2
        self.tried_at: Ints = np.zeros(shape, np.int32)
        """The project's number of documents at the time, or 0."""
        self.share: Floats = np.zeros(shape, np.float32)
        """How often `slot` held the answer to the role's question."""
        self.slot: Ints = np.zeros(shape, np.int32)
        self.meaning: Floats = np.full(shape[1:], np.nan, np.float32)
        """By trigger, how surely it passed a probe. It is NaN where there was none."""
        self.idioms = {
            (role, trial.trigger, trial.idiom): trial
            for reading in readings
            for trial in reading.trials
            for role, question in enumerate(questions)
            if trial.idiom and reading.questions[trial.question] == question
        }
        """The latest trial of each, for each role."""
        for reading in readings:
            for trial in (trial for trial in reading.trials if trial.meaning is not None):
                cell = index.numbers([trial.trigger]), int(trial.is_noun)
                self.meaning[cell] = np.fmax(self.meaning[cell], trial.meaning or 0)
            for role, question in enumerate(questions):
                own = [
                    (word, int(trial.is_noun), index.number(trial.slot), trial.share)
                    for trial in reading.trials
                    if reading.questions[trial.question] == question
                    and not trial.idiom
                    and (word := index.number(trial.trigger)) >= 0
                ]
                if own:
                    words, nouns, slots, shares = zip(*own, strict=True)
                    self.tried_at[role, words, nouns] = reading.tried_at or 0
                    self.slot[role, words, nouns] = slots
                    self.share[role, words, nouns] = shares
        self.was_tried: Flags = self.tried_at > 0
        self.weight: Floats = np.nan_to_num(
            np.interp(self.meaning, *Trying.weight_by_meaning), nan=1
        )
        self.best: Floats = (self.share.max(axis=0, initial=0) * self.weight).clip(max=1)
        """By trigger, the share of its best role, as far as a probe bears it out."""
        self.any_tried: Flags = self.tried_at.sum(axis=0) > 0
        """By trigger."""
        promising = self.share.max(axis=2) >= Trying.doubtful_share
        self.promising = {role: words for role, words in enumerate(promising) if words.any()}
        """For each role that has some, the words whose sentences answer its question."""

    def share_of(self, role: int, candidates: Candidates, rows: Ints) -> Floats:
        """For the candidates' anchor slots."""
        cells = (role, *candidates.triggers_of(rows))
        share: Floats = self.share[cells] * (self.slot[cells] == candidates.slot[rows])
        return share


def trials_of(model: RoleModel) -> Trials:
    corpus, questions = model.corpus, tuple(questions_of(model.state).values())
    readings = [reading for reading in model.state.readings_in_use if reading.trials]
    key = questions, *((r.tried_at, *r.questions, *r.trials) for r in readings)
    make = partial(Trials, corpus.index, questions, readings)
    return corpus.remember("trials", key, make, keep=TRIALS_KEPT)
