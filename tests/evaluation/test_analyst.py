import pytest

from patternsmith.evaluation.analyst import Habits, SimulatedAnalyst
from patternsmith.evaluation.key import Key, KeyedDocument
from patternsmith.patterns.pattern import Mapping, Pattern
from patternsmith.patterns.scenario import Definitions
from patternsmith.project import cards

DEFINITIONS = Definitions(
    classes={"C-Tree": [], "C-Tend": []}, predicates={"care": {"tree": ["C-Tree"], "tool": []}}
)
RELEVANT = KeyedDocument(True, {"tree": [["oak"]], "tool": [["saw"]]}, {"tree": [["elm"]]})
KEY = Key({f"yes{n}": RELEVANT for n in range(10)} | {"no": KeyedDocument(False, {}, {})})


def examples(fillers, relevant=10):
    return [
        cards.Example(
            doc=f"yes{n}" if n < relevant else f"no{n}",
            start=0,
            text=filler,
            marks=[cards.Mark(slot="obj", start=0, end=1, filler=filler)],
        )
        for n, filler in enumerate(fillers.split())
    ]


def pattern_card(shown):
    return cards.PatternCard(
        pattern=Pattern(verb="cut"),
        slots=[cards.CardSlot(name="obj", usual="*")],
        examples=shown,
        matches=10,
        documents=10,
        new_documents=1,
    )


@pytest.mark.parametrize(
    ("fillers", "relevant", "verdict", "role"),
    [
        ("oak oak elm x x x x x x x", 3, "accept", "tree"),
        ("oak oak saw saw saw x", 10, "accept", "tool"),
        ("oak oak x x x x x x x x", 8, "topic-only", None),
        ("oak oak x x x x x x x x", 7, "reject", None),
        ("oak x", 1, "reject", None),
    ],
)
def test_a_pattern_card(fillers, relevant, verdict, role):
    answer = SimulatedAnalyst(KEY).answer(pattern_card(examples(fillers, relevant)), DEFINITIONS)
    assert (answer.verdict, answer.mapping and answer.mapping.roles["obj"]) == (verdict, role)


@pytest.mark.parametrize(
    ("class_name", "mapping", "ticked"),
    [("C-Tree", None, [0]), ("C-Tend", Mapping(predicate="care", roles={"obj": "tool"}), [1])],
)
def test_a_word_is_admitted_for_a_role_of_its_class(class_name, mapping, ticked):
    uses = ["oak oak x x x", "saw saw saw", "oak x x"]
    words = [cards.WordUses(word=str(n), examples=examples(use)) for n, use in enumerate(uses)]
    card = cards.WordCard(class_name=class_name, words=words, mapping=mapping)
    assert SimulatedAnalyst(KEY).answer(card, DEFINITIONS).ticked == ticked


def test_the_strict_analyst_wants_most_fillers_right():
    card = pattern_card(examples("oak oak oak oak oak x x x x x"))
    answers = (SimulatedAnalyst(KEY, Habits(strict=s)).answer(card, DEFINITIONS) for s in (0, 1))
    assert [answer.verdict for answer in answers] == ["accept", "topic-only"]


def test_noise_flips_about_its_share_of_answers():
    analyst = SimulatedAnalyst(KEY, Habits(noise=0.1))
    card = cards.DocumentCard(doc="yes0", title="", excerpt="", relevance=0.5)
    flipped = sum(analyst.answer(card, DEFINITIONS).verdict == "reject" for _ in range(1000))
    assert 70 < flipped < 130


def test_a_key_without_roles_is_shown_patterns_and_documents_only():
    key = Key({"1": KeyedDocument(True, {}, {})})
    assert SimulatedAnalyst(key).card_kinds == ("pattern", "document")
