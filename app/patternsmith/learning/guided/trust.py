"""How far each trigger word is trusted to state the scenario's events."""

import numpy as np

from patternsmith.index.arrays import Flags, Floats, incidence
from patternsmith.index.corpus_index import NOTHING, CorpusIndex
from patternsmith.learning.learner import Learner
from patternsmith.learning.meanings import similarity_to
from patternsmith.patterns.pattern import ANYTHING

BY_SIMILARITY = ([0.25, 0.6], [0.15, 1.2])
BY_SPECIFICITY = ([1.0, 5.0], [0.15, 1.0])
BY_TELLING = ([0.0, 0.05], [1.0, 2.5])
BY_FREQUENCY = ([0.02, 0.2], [1.0, 0.3])
# How much those count, by the share of recent patterns that were accepted: an analyst who
# accepts everything is being asked too timidly.
CAUTION, RECENT = ([0.8, 0.9], [1.3, 0.3]), 15
AFTER_REJECTION, AFTER_REJECTED_SYNONYM, SYNONYM = 0.5, 0.7, 0.6
# A trigger that has a pattern already gives way to one that has none.
AFTER_ACCEPTANCE = 0.4
# A trigger in more than this share of the irrelevant documents, and this many, states no event,
# unless it has this specificity.
COMMONPLACE, COMMONPLACE_DOCUMENTS, TELLING = 0.2, 10, 1.5
NOUN_FOR_A_THING, STEM_LENGTH, LEAST_VERB_SHARE = 0.4, 5, 0.15
# Patterns on any trigger sweep up the rare ones, once this many specific ones were asked about.
SPECIFIC_FIRST, ANY_TRIGGER, AFTER_ANY_TRIGGER_REJECTED = 30, 0.4, 0.8


def trust_in_triggers(learner: Learner, liked: Floats, telling: Floats) -> Floats:
    """By word, as a verb and as a noun, given its similarity to the approved triggers and
    the share of its frames with a telling slot.

    NOTHING stands for any trigger.
    """
    index, state = learner.index, learner.state
    rejected = [pattern.trigger for pattern in state.rejected.values()]
    disliked = similarity_to(learner.corpus, set(rejected) - {ANYTHING}, "trigger")
    specificity = _specificity(learner)
    answers = [accepted for kind, accepted in state.history if kind == "pattern"]
    recent = answers[-RECENT:]
    caution = np.interp((sum(recent) + 1) / (len(recent) + 2), *CAUTION)
    signs = np.interp(liked, *BY_SIMILARITY) * np.interp(specificity, *BY_SPECIFICITY)
    # Frequent triggers promise many fillers for that reason alone.
    signs *= np.interp(telling, *BY_TELLING) * np.interp(
        index.frame_counts / index.size, *BY_FREQUENCY
    )
    trust: Floats = signs**caution
    trust[(disliked >= SYNONYM) & (disliked > liked) & (disliked < 1)] *= AFTER_REJECTED_SYNONYM
    accepted = [a.pattern.trigger for a in state.approved.values() if a.origin != "seed"]
    for triggers, factor in ((rejected, AFTER_REJECTION), (accepted, AFTER_ACCEPTANCE)):
        numbers = np.array([max(index.number(word), NOTHING) for word in triggers], int)
        np.multiply.at(trust, numbers, factor)
    trust[_commonplace(learner) & (specificity < TELLING)] = 0

    in_time = len(answers) >= SPECIFIC_FIRST
    trust[NOTHING] = in_time * ANY_TRIGGER * AFTER_ANY_TRIGGER_REJECTED ** rejected.count(ANYTHING)
    nouns = learner.corpus.remember("nouns", None, lambda: _trust_in_nouns(index))
    return np.column_stack([trust, trust * nouns**caution])


def _trust_in_nouns(index: CorpusIndex) -> Floats:
    """A noun for an event has a verb with its stem: "resignation" has, and "wife" has not."""
    stems = np.unique([word[:STEM_LENGTH] for word in index.vocabulary], return_inverse=True)[1]
    as_verb = np.bincount(stems[index.trigger[~index.is_noun]], minlength=len(stems))[stems]
    trust = np.where(as_verb > LEAST_VERB_SHARE * index.frame_counts, 1, NOUN_FOR_A_THING)
    trust[NOTHING] = 1
    return trust


def _specificity(learner: Learner) -> Floats:
    """How much likelier than other triggers each is to stand in a relevant sentence."""
    index = learner.index
    in_region = np.flatnonzero(learner.relevant_sentences[index.frame_sentence])
    usual = (len(in_region) + 1) / (len(index.trigger) + 1)
    found = np.bincount(index.trigger[in_region], minlength=len(index.vocabulary))
    specificity: Floats = (found + 1) / (index.frame_counts * usual + 0.5)
    return specificity


def _commonplace(learner: Learner) -> Flags:
    index = learner.index
    shape = (len(index.vocabulary), index.size)
    used_in = learner.corpus.remember(
        "triggers", None, lambda: incidence(index.trigger, index.frame_document, shape)
    )
    irrelevance = 1 - learner.relevance
    common: Flags = used_in @ irrelevance > COMMONPLACE * irrelevance.sum() + COMMONPLACE_DOCUMENTS
    return common
