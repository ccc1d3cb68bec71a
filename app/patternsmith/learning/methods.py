"""The methods by name."""

from patternsmith.learning.affinity.learner import Affinity, AutoSlog
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.exdisco.learner import ExDisco
from patternsmith.learning.guided.learner import Guided
from patternsmith.learning.learner import Learner
from patternsmith.project.settings import Method
from patternsmith.project.state import ProjectState

LEARNERS: dict[Method, type[Learner]] = {
    "guided": Guided,
    "exdisco": ExDisco,
    "affinity": Affinity,
    "autoslog": AutoSlog,
}


def learner_for(corpus: Corpus, state: ProjectState) -> Learner:
    return LEARNERS[state.settings.method](corpus, state)
