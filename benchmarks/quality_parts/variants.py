"""Baselines, and a finished base with one part changed or taken out."""

from collections.abc import Callable
from itertools import compress

from patternsmith.evaluation.scoring import Scores, Tally, score_roles
from patternsmith.extraction.events import Event, Filler
from patternsmith.extraction.relevance import word_scores
from patternsmith.index.corpus_index import CorpusIndex
from patternsmith.learning.affinity.learner import Affinity
from patternsmith.learning.learner import Learner
from patternsmith.patterns.base import ApprovedPattern, PatternBase, Tier
from patternsmith.patterns.frames import NAME_WITHIN
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import ANYTHING
from patternsmith.patterns.scenario_file import templates
from patternsmith.patterns.weights import RoleWeights
from patternsmith.workflows.review.simulation import HeldOut


def variants_of(base: PatternBase) -> dict[str, PatternBase]:
    if base.method in ("affinity", "autoslog"):
        return {
            "everywhere": _in_tier(base, "primary"),
            "in relevant sentences": _in_tier(base, "secondary"),
            "by tier": base,
        }
    if base.method != "guided":
        return {}
    no_members = [
        model.model_copy(update={"from_classes": False}) for model in base.weights.fillers
    ]
    return {
        "everything": base,
        "no confidence model": _with_fillers(base, []),
        "no class members on their own": _with_fillers(base, no_members),
        "no secondary patterns": _keeping(base, lambda a: a.tier != "secondary"),
        "no patterns on any trigger": _keeping(base, lambda a: a.pattern.trigger != ANYTHING),
        "no names within slots": _with_patterns(base, [_without_names(a) for a in base.patterns]),
    }


def class_words_alone(base: PatternBase, held_out: HeldOut) -> Scores:
    """Every use of a word that the scenario lists for a role, with no patterns."""
    scenario = next(s for s in templates().values() if s.name == base.name)
    lexicon = Lexicon(scenario.classes)
    events = []
    for document in held_out.documents:
        fillers = [
            Filler(role, document.text_of(document.full_mention(phrase)), 0, 0, 1, "")
            for predicate, role in scenario.roles
            for phrase in document.parse.phrases
            if lexicon.members(*scenario.predicates[predicate][role]).has_head(phrase)
        ]
        events.append(Event(document.id, "", "", 1, "", 0, fillers))
    return Scores(Tally(0, 0, 0), score_roles(held_out.key, events))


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


def _with_patterns(base: PatternBase, patterns: list[ApprovedPattern]) -> PatternBase:
    return base.model_copy(update={"patterns": patterns})


def _with_fillers(base: PatternBase, fillers: list[RoleWeights]) -> PatternBase:
    return base.model_copy(update={"weights": base.weights.model_copy(update={"fillers": fillers})})


def _keeping(base: PatternBase, wanted: Callable[[ApprovedPattern], bool]) -> PatternBase:
    return _with_patterns(base, list(filter(wanted, base.patterns)))


def _in_tier(base: PatternBase, tier: Tier) -> PatternBase:
    tiered = [a if a.is_given else a.model_copy(update={"tier": tier}) for a in base.patterns]
    return _with_patterns(base, tiered)


def _without_names(approved: ApprovedPattern) -> ApprovedPattern:
    if not (mapping := approved.mapping):
        return approved
    roles = {slot: role for slot, role in mapping.roles.items() if not slot.endswith(NAME_WITHIN)}
    return approved.model_copy(update={"mapping": mapping.model_copy(update={"roles": roles})})
