"""Every number that steers `guided`. They are the same for every scenario.

`Fitted` is read from fitted.json, which `benchmarks/fit_guided.py` writes. The rest are set here.
"""

from pathlib import Path
from typing import Final

from patternsmith.extraction.evidence import Wording
from patternsmith.patterns.pattern import Data

Ramp = tuple[list[float], list[float]]
"""The corners of a piecewise linear function, as `numpy.interp` takes them."""


class Fitted(Data):
    """Logistic models, each as a weight in log-odds for every named feature."""

    evidence: dict[str, float]
    """Whether a claim is right, before the analyst has answered anything."""
    taught_evidence: dict[str, float]
    """The same, once a reader has taught the roles."""
    slot_precision: dict[str, float]
    """The share of a slot's fillers that have a role."""
    word_precision: dict[str, float]
    """The share of a word's uses that have a role."""


FITTED_FILE = Path(__file__).with_name("fitted.json")
FITTED = Fitted.model_validate_json(FITTED_FILE.read_text("utf-8"))


class Sampling:
    least_relevance: Final = 0.1
    most_phrases: Final = 40_000
    runs: Final = 1500  # A corpus is cut into at least so many, to be drawn whole.


class Sentences:
    smoothing: Final = 3.0  # Added to each word's count, so that rare words weigh little.
    missed_share: Final = 0.05  # Of the known event sentences, those below the cut-off.
    kept_shares: Final = (0.5, 0.25)  # Of relevant documents' sentences, at most and at least.


class Prevalence:
    """Signs that the documents with less than `unlikely` relevance are on the topic too."""

    unlikely: Final = 0.3
    by_keywords: Final[Ramp] = ([0.55, 0.9], [0.0, 0.85])  # The share that hold a seed's trigger.
    by_reader: Final[Ramp] = ([0.75, 0.95], [0.0, 0.85])  # Its answers there, against the likely.
    least_read: Final = 15
    least_strength: Final = 0.6
    worth_in_labels: Final = 4


class Teaching:
    chance_passages: Final = 12  # One passage in so many is from any story, likely or not.
    early_share: Final = 0.15  # Of the budget, after which the first answers are logged.
    least_probability: Final = 0.02  # Of an answer that is kept in the log.
    confidence_power: Final = 0.5
    least_answers: Final = 3  # Summed probabilities: a role with fewer is not taught.
    least_uses: Final = 2
    spread: Final = 1.2
    most_weights: Final = 1500  # For each role, so that a person can still read the base.


class Trying:
    triggers: Final = 600  # For all the predicates together.
    idioms: Final = 80  # Such as "take office". The same.
    least_uses: Final = 3
    frames_for_idioms: Final = 100_000  # Of a larger corpus, an even share is searched.
    least_uses_of_an_idiom: Final = 4
    telling_idiom: Final = 0.5  # The share of its sentences that must answer.
    growth_to_try_again: Final = 4
    worth_of_topic: Final = 0.3  # Beside a trigger's likeness to the approved ones.
    # A common trigger has more senses, and gets more sentences. Each gets all of them only if
    # the answers in the first share add up to a sign.
    sentences_by_uses: Final[Ramp] = ([10, 60], [5, 12])
    first_share: Final = 0.35
    least_sign: Final = 0.25
    reach: Final = 150  # The characters that are read on each side of the trigger.
    confidence_power: Final = 0.7
    smoothing: Final = 0.5
    # A trigger with this share is probed, if a seed's own meaning is this sure.
    least_probed: Final = 0.05
    sure_meaning: Final = 0.5
    weight_by_meaning: Final[Ramp] = ([0.03, 0.4, 0.75], [0.4, 1.25, 1.5])
    # Below the first share a trigger's likeness counts for little. From the second it is kin.
    doubtful_share: Final = 0.15
    telling_share: Final = 0.38
    priority_by_share: Final[Ramp] = ([0.5, 0.8], [0.0, 1.0])
    doubted_likeness: Final = 0.3
    likeness_by_share: Final[Ramp] = ([0.2, 0.5], [0.3, 1.0])


class Believing:
    # How far the answers may move each kind of weight, as a standard deviation.
    shared_spread: Final = 0.4
    role_spread: Final = 0.15
    source_spread: Final = 1.0
    wording_spreads: Final = {
        Wording.WORD: 1.0,
        Wording.SLOT: 0.7,
        Wording.AFTER: 0.7,
        Wording.BEFORE: 0.7,
        Wording.CONTEXT: 1.0,
    }
    lesson_spread: Final = 0.3
    slip: Final = 0.03  # The chance that an answer is a mistake.
    left_out_weight: Final = 0.5  # Of what an event card showed and the analyst did not add.
    # A role takes several fillers once this many ruled events, and this share, name them apart.
    list_gap: Final = 60  # In characters: fillers that start closer are one list.
    several_events: Final = 2
    several_share: Final = 0.12
    usual_claim_rate: Final = 0.15
    rate_smoothing: Final = 4.0
    preference_smoothing: Final = 0.7
    least_uses: Final = 3
    reach: Final = 0.6  # The share of a role's true fillers that the claims are taken to hold.
    threshold_range: Final = (0.1, 0.25)
    threshold_by_filled_share: Final[Ramp] = ([0.7, 0.9], [1.0, 0.55])
    least_right_members: Final = 2  # Judged right, before class members are extracted alone.


class Proposing:
    least_stories: Final = 2
    least_stories_for_a_word: Final = 4
    purity_power: Final = 5  # A pattern that strays off the topic soon does more harm than good.
    examined: Final = 300
    # Where two candidates would do, the wider one and the one that holds everywhere are simpler.
    word_discount: Final = 0.7
    secondary_discount: Final = 0.8
    primary_relevance: Final = 0.6  # The least mean relevance of a primary pattern's documents.
    other_slots_share: Final = 0.4  # Of the gain of a trigger's other slots.
    # A wider candidate replaces the best if it is this precise, or keeps this share of the best's.
    sound_precision: Final = 0.3
    wider_precision: Final = 0.8
    covered_share: Final = 0.7  # Of its frames: approved patterns make it needless.
    # A rewording has this share of its frames in common with a rejected pattern, unless they are a
    # small part of that pattern's and lie in clearly more relevant documents.
    rewording_share: Final = 0.6
    small_part: Final = 0.3
    relevance_margin: Final = 0.15
    contained_share: Final = 0.9


class Forecasting:
    suggested_precision: Final = 0.25  # The least, for a slot to be suggested for a role.
    unlikely_precision: Final = 0.12  # With no slot above it, "not this event" is suggested.
    # What a slot's right fillers are worth, by its precision: the wrong ones must be sifted out.
    worth_by_precision: Final[Ramp] = ([0.02, 0.2, 0.5], [0.0, 0.35, 1.0])
    # How well a phrase fits a role: of another kind, for a role with no classes, and by likeness.
    unlikely_fit: Final = 0.08
    open_fit: Final = 0.4
    similar: Final = 0.5
    usual_answered: Final = 0.2  # Of the fillers of a slot that has a role, by the reader.
    position_decay: Final = 0.3
    unseen_new: Final = 0.2  # A slot promised by analogy has new fillers, though none is seen.
    negligible: Final = 0.03
    least_likely_fillers: Final = 0.1
    fillers_of_an_empty_role: Final = 5
    promise_by_likeness: Final[Ramp] = ([0.6, 0.65, 0.9], [0.0, 0.3, 0.55])
    likeness_by_distinctiveness: Final[Ramp] = ([0.0, 0.03, 0.3], [-0.2, 0.0, 0.3])
    likeness_of_a_mapped_trigger: Final = 0.15
    least_distinctiveness: Final = 0.15


class Stating:
    kinship_by_likeness: Final[Ramp] = ([0.45, 0.75], [0.0, 1.0])
    least_kinship: Final = 0.4
    sure_meaning: Final = 0.85  # In a probe. A trigger with less may only add detail.
    like_a_detail: Final = 0.5
    # A trigger leads if this share of its relevant stories have it in their first sentences.
    opening_share: Final = 0.35
    opening_share_of_a_thing: Final = 0.7  # For a noun that is not made from a verb.
    opening_sentences: Final = 3
    share_in_relevant_sentences: Final = 0.62  # Of its uses. With more, it need not lead.
    party_of_a_detail: Final = 0.1  # What is left of its gain.
    kin_bonus: Final = 3.0  # A seed's other forms are worth this many times their gain again.
    statement_worth: Final = 30.0  # In points of F, if it gave every relevant story its event.
    trial_worth: Final = 40.0  # The same, for the stories that the reader's trials promise.
    worth_by_trial: Final[Ramp] = ([0.2, 0.6], [0.0, 1.0])


class Trusting:
    by_similarity: Final[Ramp] = ([0.25, 0.6], [0.15, 1.2])
    by_specificity: Final[Ramp] = ([1.0, 5.0], [0.15, 1.0])
    by_distinctive_slots: Final[Ramp] = ([0.0, 0.05], [1.0, 2.5])
    by_frequency: Final[Ramp] = ([0.02, 0.2], [1.0, 0.3])
    # How much those count, by the share of recent patterns that were accepted: an analyst who
    # accepts everything is being asked too timidly.
    caution: Final[Ramp] = ([0.8, 0.9], [1.3, 0.3])
    recent: Final = 15
    after_rejection: Final = 0.5
    after_rejected_synonym: Final = 0.7
    synonym: Final = 0.6
    after_acceptance: Final = 0.4  # A trigger that has a pattern gives way to one that has none.
    # A trigger in this share of the irrelevant documents, and this many more, states no event,
    # unless it has the least specificity.
    commonplace_share: Final = 0.2
    commonplace_documents: Final = 10
    least_specificity: Final = 1.5
    noun_for_a_thing: Final = 0.4
    # Patterns on any trigger sweep up the rare ones, once this many others were asked about.
    specific_first: Final = 30
    any_trigger: Final = 0.4
    after_any_trigger_rejected: Final = 0.8


class Asking:
    patterns_first: Final = 14  # Until then, too little is known to choose other questions well.
    patterns_first_for_topic: Final = 5
    # After so many pattern cards a trigger may come again, in another form or for another slot.
    patterns_before_a_second_look: Final = 20
    most_cards_on_a_trigger: Final = 3
    event_worth: Final = 1.3
    events_to_halve: Final = 7  # The worth of an event card halves with every so many of them.
    # What turns each kind of gain into points of F.
    pattern_worth: Final[Ramp] = ([0.7, 0.9], [1.5, 8.0])  # By the share that were mapped.
    after_its_like: Final = 0.7
    recent_cards: Final = 8
    word_worth: Final = 0.4
    after_a_refused_word: Final = 0.95
    label_worth: Final = 0.67
    coverage_worth: Final = 0.04
    doubt_worth: Final = 6.0
    # A slot is shown if it is often filled and possibly right, or seldom filled and likely right.
    common_slot: Final = (0.25, 0.06)
    rare_slot: Final = (0.08, 0.13)
    # What an earlier mapping of the same slot adds to a role's precision.
    same_trigger_precedent: Final = 0.25
    kin_precedent: Final = 0.4
    other_trigger_precedent: Final = 0.2
    alike_triggers: Final = 0.4
    usual_preposition: Final = 0.5  # The share of a pattern's matches that have it.
    least_fit: Final = 0.2
    least_for_a_habit: Final = 5  # Fillers, to show that a preposition is used in the same way.
    documents_tried: Final = 8
    least_luck: Final = 0.3
    most_doubt_shown: Final = 0.5
    most_doubtful: Final = 0.38
    doubt_width: Final = 1.2
    same_word_discount: Final = 0.5
    confirming_worth: Final = 0.15  # Of admitting a word that patterns already extract.
    least_word_precision: Final = 0.1
    word_precision_by_likeness: Final[Ramp] = ([0.45, 0.55, 0.85], [0.0, 0.12, 0.35])
    least_trigger_similarity: Final = 0.35
    triggers_tried: Final = 8


class Unattended:
    safe_precision: Final = 0.7  # On the documents that a pattern adds.
    worthwhile_share: Final = 0.002  # Of the relevant documents.
    examined: Final = 40
    sure_precision: Final = 0.3
    sure_mapping: Final = 0.3
    sure_kinship: Final = 1.0
    sure_trial: Final = 0.5
    least_gain: Final = 0.1
