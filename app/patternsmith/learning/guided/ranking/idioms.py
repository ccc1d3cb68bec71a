"""Idioms that the reader's trials vouch for, though their verbs alone mean little."""

from collections.abc import Iterator

import numpy as np

from patternsmith.learning.guided.parameters import Stating, Trying
from patternsmith.learning.guided.ranking.forecast import Forecaster
from patternsmith.learning.guided.ranking.gains import gain_by_trial
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.patterns.frames import CORE_SLOTS
from patternsmith.patterns.pattern import Mapping, Pattern


def idiom_proposals(forecaster: Forecaster) -> list[Proposal]:
    """The best first."""
    return sorted(_vouched_for(forecaster), key=lambda proposal: -proposal.scores["gain"])


def _vouched_for(forecaster: Forecaster) -> Iterator[Proposal]:
    model, trials = forecaster.model, forecaster.trials
    for (role, verb, (slot, word)), trial in trials.idioms.items():
        if trial.share < Trying.telling_idiom or trial.slot == slot or trial.slot not in CORE_SLOTS:
            continue
        pattern = Pattern.on("verb", verb, {slot: word})
        says_it_alone = forecaster.kinship.is_synonym[forecaster.kinship.cell_of(pattern)]
        if not says_it_alone and model.state.is_open(pattern):
            stories = len(model.corpus.hits(pattern, model.roles.lexicon).stories)
            gain = gain_by_trial(np.array([stories]), np.array([trial.share]), forecaster)[0]
            gain *= 1 + Stating.kin_bonus * np.interp(trial.share, *Trying.priority_by_share)
            predicate, name = model.roles.names[role]
            yield Proposal(
                pattern,
                {"gain": float(gain), "precision": trial.share},
                suggestion=Mapping(predicate=predicate, roles={trial.slot: name}),
            )
