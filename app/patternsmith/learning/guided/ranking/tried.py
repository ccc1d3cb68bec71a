"""What the reader's trials say about each trigger."""

import numpy as np

from patternsmith.index.arrays import Flags, Floats, Ints
from patternsmith.learning.guided.models.roles import RoleModel
from patternsmith.learning.guided.ranking.candidates import Candidates
from patternsmith.project.questions import questions_of


class Trials:
    """Each table is role by word by part of speech, a verb before a noun."""

    def __init__(self, model: RoleModel) -> None:
        index, questions = model.corpus.index, list(questions_of(model.state).values())
        shape = len(questions), len(index.vocabulary), 2
        self.tried_at: Ints = np.zeros(shape, np.int32)
        """The project's number of documents at the time, or 0."""
        self.share: Floats = np.zeros(shape, np.float32)
        """How often `slot` held the answer to the role's question."""
        self.slot: Ints = np.zeros(shape, np.int32)
        for reading in model.state.readings_in_use:
            for role, question in enumerate(questions):
                own = [
                    (word, int(trial.is_noun), index.number(trial.slot), trial.share)
                    for trial in reading.trials
                    if reading.questions[trial.question] == question
                    and (word := index.number(trial.trigger)) >= 0
                ]
                if own:
                    words, nouns, slots, shares = zip(*own, strict=True)
                    self.tried_at[role, words, nouns] = reading.tried_at or 0
                    self.slot[role, words, nouns] = slots
                    self.share[role, words, nouns] = shares
        self.was_tried: Flags = self.tried_at > 0
        self.best: Floats = self.share.max(axis=0, initial=0)
        """By trigger, the share of its best role."""

    def share_of(self, role: int, candidates: Candidates, rows: Ints) -> Floats:
        """For the candidates' anchor slots."""
        cells = (role, *candidates.triggers_of(rows))
        share: Floats = self.share[cells] * (self.slot[cells] == candidates.slot[rows])
        return share
