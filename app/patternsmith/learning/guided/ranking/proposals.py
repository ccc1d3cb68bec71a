"""From ranked candidates to proposals: one for each trigger, in the widest form that is sound."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from patternsmith.index.corpus_index import NOTHING, CorpusIndex
from patternsmith.learning.guided.parameters import Proposing
from patternsmith.learning.guided.ranking.gains import Ranking, Row
from patternsmith.learning.pattern_cards import Proposal
from patternsmith.patterns.pattern import Pattern


def proposals_from(
    ranking: Ranking,
    index: CorpusIndex,
    count: int,
    is_worth_asking: Callable[[Proposal, Row], bool],
    stands_alone: Callable[[Row], bool],
) -> Iterator[Proposal]:
    """Out of the best `count` candidates.

    A trigger that `stands_alone` needs no slot to say what it means, as "resignation" does.
    """

    def forms_for(best: Row) -> Iterator[tuple[Proposal, Row]]:
        if stands_alone(best):
            pattern = (proposal := best.proposal(index)).pattern
            yield replace(proposal, pattern=Pattern.on(pattern.pos, pattern.trigger, {})), best
        least = min(Proposing.sound_precision, Proposing.wider_precision * best.precision)
        wider = [] if best.trigger == NOTHING else ranking.wider_than(best)
        for row in (*(row for row in wider if row.precision >= least), best):
            yield row.proposal(index), row

    done = set()
    for best in ranking.best(count):
        if (best.trigger, best.is_noun) in done or not is_worth_asking(best.proposal(index), best):
            continue
        done.add((best.trigger, best.is_noun))
        form = next(form for form, row in forms_for(best) if is_worth_asking(form, row))
        yield replace(form, scores=form.scores | {"gain": best.gain})
