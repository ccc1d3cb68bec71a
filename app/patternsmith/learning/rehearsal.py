"""Have a corpus work out, ahead of any project, the statistics that every review asks of it."""

from datetime import UTC, datetime

from patternsmith.learning.corpus import Corpus
from patternsmith.learning.meanings import similarity_to
from patternsmith.learning.methods import learner_for
from patternsmith.patterns.pattern import ANYTHING
from patternsmith.patterns.scenario import Scenario, Seed
from patternsmith.project.log import DocumentsTaken, Entry, ProjectStarted
from patternsmith.project.replay import replay
from patternsmith.project.settings import Settings


def rehearse(corpus: Corpus) -> None:
    """Take the default method's first step, from a seed on one of the corpus's own verbs."""
    index = corpus.index
    verbs = index.texts(index.trigger[~index.is_noun][:1])
    slots, roles = {"subj": ANYTHING}, {"subj": "actor"}
    seeds = [Seed(verb=verb, slots=slots, predicate="act", roles=roles) for verb in verbs]
    scenario = Scenario(name="rehearsal", predicates={"act": {"actor": []}}, seeds=seeds)
    actions = [
        ProjectStarted(scenario=scenario, settings=Settings()),
        DocumentsTaken(count=index.size),
    ]
    now = datetime.now(UTC)
    log = (
        Entry(number=number, by="", at=now, action=action)
        for number, action in enumerate(actions, 1)
    )
    learner_for(corpus, replay(log)).step()
    similarity_to(corpus, verbs)
