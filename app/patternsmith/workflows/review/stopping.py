"""Advice on stopping, from what the latest decisions really added to the base."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from patternsmith.patterns.lexicon import Lexicon
from patternsmith.project import log
from patternsmith.project.cards import Step
from patternsmith.project.replay import replay
from patternsmith.project.state import ProjectState
from patternsmith.workflows.wording import counted

if TYPE_CHECKING:
    from patternsmith.learning.corpus import Corpus
    from patternsmith.learning.learner import Learner

DECISIONS_LOOKED_AT = 20
# Less than this share of what the base reaches is too little to go on for.
LITTLE_GAIN = 0.01
GOOD_PLACE = "This is a good place to stop."


@dataclass(frozen=True)
class _Reach:
    documents: int
    """Those that a primary pattern matches."""
    matches: int
    """Those of the patterns that fill roles."""


def with_advice(step: Step, learner: "Learner", entries: Sequence[log.Entry]) -> Step:
    """A step with no card keeps the learner's own advice, which says why it has none."""
    in_force = log.standing(entries)
    recent = [n for n, e in enumerate(in_force) if log.answers_card(e.action)]
    recent = recent[-DECISIONS_LOOKED_AT:]
    if not (step.card and recent):
        return step
    then = _reach(learner.corpus, replay(in_force[: recent[0]]))
    now = _reach(learner.corpus, learner.state)
    documents, matches = max(now.documents - then.documents, 0), max(now.matches - then.matches, 0)
    gains = (
        f"The last {counted(len(recent), 'decision') if recent[1:] else 'decision'} added "
        f"{counted(documents, 'document') if documents else 'no document'} and "
        f"{counted(matches, 'match', 'matches') if matches else 'no match'}."
    )
    stop = len(recent) == DECISIONS_LOOKED_AT and documents <= LITTLE_GAIN * now.documents
    fuller = " Go on only if you want fuller rows." if matches > LITTLE_GAIN * now.matches else ""
    advice = f"{gains} {GOOD_PLACE}{fuller}" if stop else ""
    return step.model_copy(update={"stop": stop, "advice": advice, "gains": gains})


def _reach(corpus: "Corpus", state: ProjectState) -> _Reach:
    index, lexicon = corpus.index, Lexicon(state.classes)
    covered, matched = np.zeros(index.size, bool), np.zeros(len(index.frame_document), bool)
    for approved in state.approved.values():
        hits = corpus.hits(approved.pattern, lexicon)
        if approved.tier != "secondary":
            covered[hits.stories] = True
        if approved.mapping:
            matched[hits.frames] = True
    return _Reach(index.document_count(np.flatnonzero(covered)), int(matched.sum()))
