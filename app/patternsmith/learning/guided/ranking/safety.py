"""Which patterns can be accepted with nobody looking."""

from patternsmith.learning.guided.parameters import Unattended
from patternsmith.learning.guided.ranking.forecast import Forecaster
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.patterns.pattern import Pattern


def is_safe(proposal: Proposal, forecaster: Forecaster) -> bool:
    is_precise = proposal.scores["precision"] >= Unattended.sure_precision
    return bool(
        (is_precise or is_sure_kin(proposal.pattern, forecaster))
        and proposal.scores["gain"] >= Unattended.least_gain
        and not forecaster.kinship.was_asked[forecaster.kinship.cell_of(proposal.pattern)]
    )


def is_sure_kin(pattern: Pattern, forecaster: Forecaster) -> bool:
    """A seed's own trigger in another form, or one that the reader mostly answers from."""
    cell = forecaster.kinship.cell_of(pattern)
    return bool(
        forecaster.kinship.of_seeds[cell] >= Unattended.sure_kinship
        or forecaster.trials.best[cell] >= Unattended.sure_trial
    )
