"""Each role's plain question: the analyst's own, or one drafted from the seeds.

A reader is asked them within a budget.
"""

from patternsmith.patterns.base import ApprovedPattern
from patternsmith.patterns.frames import MONEY, NUMBER, ORG, PERSON, PLACE
from patternsmith.patterns.inflection import past
from patternsmith.patterns.lexicon import Lexicon
from patternsmith.patterns.pattern import ANYTHING, Assignment, is_class
from patternsmith.project.state import ProjectState

# The tokens that a reader may read for one project: about four minutes of one core.
READER_BUDGET = 500_000
GROWTH_BETWEEN_TRIALS = 1.5
_ASKING_WORDS = {
    PERSON: "Who",
    ORG: "Which organisation",
    PLACE: "Which place",
    MONEY: "How much",
    NUMBER: "How many",
}


def questions_of(state: ProjectState) -> dict[tuple[str, str], str]:
    """By predicate and role, in the scenario's order."""
    return {
        (predicate, role): state.questions.get(predicate, {}).get(role) or draft
        for (predicate, role), draft in drafted_questions(state).items()
    }


def drafted_questions(state: ProjectState) -> dict[tuple[str, str], str]:
    drafts: dict[tuple[str, str], str] = {}
    for seed in reversed([a for a in state.approved.values() if a.is_given and a.states_event]):
        if verb := _first_verb(seed, state):
            drafts |= {
                (slot.predicate, slot.role): _from_verb(verb, slot, seed, state)
                for slot in seed.assignments
            }
    return {
        (predicate, role): drafts.get((predicate, role))
        or f"{_asking_word(predicate, role, state, bare=True)} is the {_spaced(role)}?"
        for predicate, roles in state.predicates.items()
        for role in roles
    }


def trials_are_due(state: ProjectState) -> bool:
    """More documents bring more triggers to try, and a question that is changed starts anew."""
    asked = set(questions_of(state).values())
    current = (reading for reading in state.readings if asked.issuperset(reading.questions))
    tried_at = max((reading.tried_at or 0 for reading in current), default=0)
    return _is_taught(state) and state.document_count > GROWTH_BETWEEN_TRIALS * tried_at


def tokens_left(state: ProjectState) -> dict[str, float]:
    """What each question that is still to be asked may cost. The roles share the budget evenly."""
    questions = questions_of(state).values() if _is_taught(state) else ()
    left = dict.fromkeys(questions, READER_BUDGET / max(len(set(questions)), 1))
    for reading in state.readings:
        for question in left.keys() & reading.questions:
            left[question] -= reading.tokens / len(reading.questions)
            if reading.finished_at == state.document_count:
                left[question] = 0
    return {question: tokens for question, tokens in left.items() if tokens > 0}


def _is_taught(state: ProjectState) -> bool:
    has_roles = bool(state.document_count and state.definitions.roles)
    return has_roles and state.settings.reader and state.settings.method == "guided"


def _first_verb(seed: ApprovedPattern, state: ProjectState) -> str | None:
    verbs = state.classes.get(seed.pattern.verb or "", [seed.pattern.verb])
    return next((verb for verb in verbs if verb and verb != ANYTHING and not is_class(verb)), None)


def _from_verb(verb: str, slot: Assignment, seed: ApprovedPattern, state: ProjectState) -> str:
    asking = _asking_word(slot.predicate, slot.role, state)
    by_slot = {other.slot: other for other in seed.assignments}

    def party(name: str) -> str:
        return f"the {_spaced(by_slot[name].role)}" if name in by_slot else "someone"

    outer = slot.slot.partition(" name")[0]
    if outer == "obj":
        return f"{asking} was {past(verb, participle=True)}?"
    if outer == "subj":
        return f"{asking} {past(verb)}{' ' + party('obj') if 'obj' in by_slot else ''}?"
    if "obj" in by_slot:
        return f"{asking} was {party('obj')} {past(verb, participle=True)} {outer}?"
    return f"{asking} did {party('subj')} {verb} {outer}?"


def _asking_word(predicate: str, role: str, state: ProjectState, *, bare: bool = False) -> str:
    kinds = Lexicon(state.classes).members(*state.predicates[predicate][role]).name_classes
    word = next((word for kind, word in _ASKING_WORDS.items() if kind in kinds), "What")
    return "What" if bare and word != "Who" else word


def _spaced(role: str) -> str:
    return role.replace("_", " ")
