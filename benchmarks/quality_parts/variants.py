"""The comparisons of Patwardhan and Riloff (2007): where patterns apply, and which sentences."""

from itertools import compress

from patternsmith.evaluation.scoring import Tally
from patternsmith.extraction.relevance import word_scores
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.learning.affinity.learner import Affinity
from patternsmith.learning.learner import Learner
from patternsmith.patterns.base import PatternBase, Tier
from patternsmith.workflows.review.simulation import HeldOut


def variants_of(base: PatternBase) -> dict[str, PatternBase]:
    if base.method not in ("affinity", "autoslog"):
        return {}
    return {
        "everywhere": _in_tier(base, "primary"),
        "in relevant sentences": _in_tier(base, "secondary"),
    }


def sentence_rounds(learner: Learner, held_out: HeldOut) -> list[Tally]:
    """Each round's sentence classifier, where a sentence is relevant if it holds a key string."""
    if not isinstance(learner, Affinity):
        return []
    sentences = []
    for document in held_out.documents:
        roles = held_out.key.documents[document.id].roles.values()
        strings = {_plain(text) for entities in roles for entity in entities for text in entity}
        for start, end in document.parse.sentences:
            text = _plain(document.text[start:end])
            sentences.append(any(string in text for string in strings))
    tallies, index = [], CorpusIndex.of(held_out.documents)
    for classifier in learner.rounds:
        weights = classifier.as_weights(learner.index)
        passed = list(compress(sentences, word_scores(index, index.sentence_words, weights) > 0))
        wanted = sum(sentences)
        tallies.append(Tally(sum(passed), len(passed) - sum(passed), wanted))
    return tallies


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())


def _in_tier(base: PatternBase, tier: Tier) -> PatternBase:
    tiered = [a if a.is_given else a.model_copy(update={"tier": tier}) for a in base.patterns]
    return base.model_copy(update={"patterns": tiered})
