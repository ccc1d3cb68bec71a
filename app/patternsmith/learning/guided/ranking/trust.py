"""How far each trigger word is trusted to state the scenario's events."""

import numpy as np

from patternsmith.index.arrays import Flags, Floats, incidence
from patternsmith.index.corpus_index import NOTHING, CorpusIndex
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.guided.parameters import Trusting
from patternsmith.learning.meanings import event_nouns, similarity_to
from patternsmith.patterns.pattern import ANYTHING
from patternsmith.project.state import ProjectState


def trust_in_triggers(
    corpus: Corpus,
    state: ProjectState,
    relevance: Floats,
    region: Flags,
    liked: Floats,
    distinctive: Floats,
) -> Floats:
    """A row for each word, with columns for verb and noun. NOTHING stands for any trigger.

    `region` marks the relevant sentences. By word, `liked` is the likeness to approved triggers,
    and `distinctive` the share of frames with a slot that mostly mapped triggers have.
    """
    index = corpus.index
    rejected = [pattern.trigger for pattern in state.rejected.values()]
    disliked = similarity_to(corpus, set(rejected) - {ANYTHING}, "trigger")
    specificity = _specificity(index, region)
    answers = [accepted for kind, accepted in state.history if kind == "pattern"]
    recent = answers[-Trusting.recent :]
    caution = np.interp((sum(recent) + 1) / (len(recent) + 2), *Trusting.caution)
    promise = np.interp(liked, *Trusting.by_similarity) * np.interp(
        specificity, *Trusting.by_specificity
    )
    # Frequent triggers promise many fillers for that reason alone.
    promise *= np.interp(distinctive, *Trusting.by_distinctive_slots) * np.interp(
        index.frame_counts / index.size, *Trusting.by_frequency
    )
    trust: Floats = promise**caution
    trust[(disliked >= Trusting.synonym) & (disliked > liked) & (disliked < 1)] *= (
        Trusting.after_rejected_synonym
    )
    accepted = [a.pattern.trigger for a in state.approved.values() if a.origin != "seed"]
    for triggers, factor in (
        (rejected, Trusting.after_rejection),
        (accepted, Trusting.after_acceptance),
    ):
        numbers = np.array([max(index.number(word), NOTHING) for word in triggers], int)
        np.multiply.at(trust, numbers, factor)
    trust[_commonplace(corpus, relevance) & (specificity < Trusting.least_specificity)] = 0

    # What a reader taught does their work, and does it better.
    in_time = len(answers) >= Trusting.specific_first and not state.readings_in_use
    trust[NOTHING] = (
        in_time
        * Trusting.any_trigger
        * Trusting.after_any_trigger_rejected ** rejected.count(ANYTHING)
    )
    nouns = np.where(event_nouns(corpus), 1, Trusting.noun_for_a_thing)
    nouns[NOTHING] = 1
    return np.column_stack([trust, trust * nouns**caution])


def _specificity(index: CorpusIndex, region: Flags) -> Floats:
    """How much likelier than other triggers each is to stand in a relevant sentence."""
    in_region = np.flatnonzero(region[index.frame_sentence])
    usual = (len(in_region) + 1) / (len(index.trigger) + 1)
    found = np.bincount(index.trigger[in_region], minlength=len(index.vocabulary))
    specificity: Floats = (found + 1) / (index.frame_counts * usual + 0.5)
    return specificity


def _commonplace(corpus: Corpus, relevance: Floats) -> Flags:
    index = corpus.index
    shape = (len(index.vocabulary), index.size)
    used_in = corpus.remember(
        "triggers", None, lambda: incidence(index.trigger, index.frame_document, shape)
    )
    irrelevance = 1 - relevance
    common: Flags = (
        used_in @ irrelevance
        > Trusting.commonplace_share * irrelevance.sum() + Trusting.commonplace_documents
    )
    return common
