"""Rulings laid over events that are written out by hand, so that each case is exact."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from handmade import Project as HandmadeProject
from handmade import corpus_of, document, entries
from patternsmith.errors import UserError
from patternsmith.extraction.corrections.cards import event_card
from patternsmith.extraction.corrections.incidents import regroup
from patternsmith.extraction.corrections.overlay import Corrections
from patternsmith.extraction.corrections.recording import anchor_of, record_of
from patternsmith.extraction.corrections.things import Things
from patternsmith.extraction.events import Event, Filler, Mention, Span
from patternsmith.patterns.documents import Document
from patternsmith.patterns.frames import Parse
from patternsmith.project import edits, log
from patternsmith.project.answers import Answer
from patternsmith.project.corrections import ruling
from patternsmith.project.corrections.entries import IncidentsRuled, NameFreed, NamesJoined
from patternsmith.project.corrections.records import EventEdits, RoleChange, RoleWords, Words
from patternsmith.project.replay import replay
from patternsmith.project.settings import CARD_KINDS
from patternsmith.project.topics import Claim

STORY = document("d", "Acme buys Norvex", "Acme takes Belmont", "Corvus wants shares")
SCENARIO = {
    "name": "deals",
    "predicates": {"deal": {"buyer": [], "bought": []}},
    "seeds": [{"verb": "buys", "predicate": "deal", "roles": {"subj": "buyer", "obj": "bought"}}],
}


def at(word, nth=0):
    start = -1
    for _ in range(nth + 1):
        start = STORY.text.index(word, start + 1)
    return {"start": start, "end": start + len(word)}


def found(triggers, *fillers):
    """A filler is a role, a word and perhaps which occurrence of the word it is."""
    mentions = []
    for trigger in triggers.split():
        sentence = Things(STORY).sentence(Words(**at(trigger)))
        text = STORY.text[sentence.start : sentence.end]
        mentions.append(Mention(text, sentence.start, trigger, Span(**at(trigger))))
    made = [
        Filler(role, word, **at(word, *nth), confidence=0.6, pattern="p", name_class=kind)
        for role, word, *nth in fillers
        for kind in ["C-Org" if word.istitle() else None]
    ]
    first = mentions[0]
    return Event(
        "d", "deal", "p", 0.6, first.sentence, first.sentence_start, made, mentions=mentions
    )


BUYS = found("buys", ("buyer", "Acme"), ("bought", "Norvex"))
TAKES = found("takes", ("buyer", "Acme", 1), ("bought", "Belmont"))
BOTH = found("buys takes", ("buyer", "Acme"), ("bought", "Norvex"), ("bought", "Belmont"))


class Project(HandmadeProject):
    def __init__(self):
        super().__init__(corpus_of([STORY]), SCENARIO)

    def rows(self, *events, story=STORY):
        return Corrections(self.state).apply(story, events)

    def table(self, *events, **story):
        rows = self.rows(*events, **story)
        return [(row.checked, *(f"{f.role} {f.name}" for f in row.fillers)) for row in rows]

    def shown(self, *events, place=0):
        rows = self.rows(*events)
        return record_of(Things(STORY), rows[place], rows)

    def confirm(self, *events, place=0, **changes):
        shown = self.shown(*events, place=place)
        self.actions.append(ruling.confirming(shown, EventEdits(**changes), self.state.definitions))

    def judge(self, role, word, right):
        claim = Claim(doc="d", predicate="deal", role=role, **at(word))
        self.actions.append(log.ExtractionsJudged(judgements=[{"claim": claim, "right": right}]))

    def lessons(self):
        judged = self.state.judgements.items()
        return {f"{c.role} {STORY.text[c.start : c.end]}": right for c, right in judged}


@pytest.fixture
def project():
    return Project()


def test_a_corrected_event_stays_as_it_was_left_whatever_is_found_later(project):
    project.confirm(
        BUYS,
        removed=[RoleWords(role="bought", **at("Norvex"))],
        added=[RoleWords(role="bought", **at("shares"))],
    )
    expected = [("corrected", "buyer Acme", "bought shares")]
    assert project.table(BUYS) == project.table() == expected
    assert project.table(found("buys wants", ("bought", "Norvex"))) == expected
    assert project.table(BUYS, story=Document("d", STORY.text, parse=Parse([], [], []))) == expected
    assert project.lessons() == {"bought Norvex": False, "buyer Acme": True, "bought shares": True}
    assert project.rows()[0].checked_by == "analyst"


def test_a_filler_that_changes_role_is_wrong_in_the_old_one(project):
    project.confirm(BUYS, reassigned=[RoleChange(role="bought", new_role="buyer", **at("Norvex"))])
    assert project.table(BUYS) == [("corrected", "buyer Acme", "buyer Norvex")]
    assert project.lessons() == {"bought Norvex": False, "buyer Acme": True, "buyer Norvex": True}


def test_deleting_an_event_leaves_another_with_the_same_filler_whole(project):
    project.actions.append(ruling.deleting(project.shown(BUYS, TAKES)))
    assert project.table(BUYS, TAKES) == [(None, "buyer Acme", "bought Belmont")]
    assert project.lessons() == {"bought Norvex": False}


def test_an_event_that_is_later_joined_to_a_ruled_one_keeps_its_row(project):
    project.confirm(BUYS, TAKES)
    assert project.table(BOTH) == [
        ("confirmed", "buyer Acme", "bought Norvex"),
        (None, "bought Belmont"),
    ]


def test_a_ruled_event_that_is_later_split_stays_one(project):
    project.confirm(BOTH)
    assert project.table(BUYS, TAKES) == project.table(BOTH)


def test_a_ruling_leaves_alone_another_event_on_the_same_trigger(project):
    sibling = found("buys", ("buyer", "Acme"), ("bought", "Belmont"))
    project.actions.append(ruling.deleting(project.shown(BUYS, sibling)))
    expected = [(None, "buyer Acme", "bought Belmont")]
    assert project.table(BUYS, sibling) == project.table(sibling) == expected


def test_a_split_gives_each_part_its_mentions_and_a_join_undoes_it(project):
    split = ruling.splitting(project.shown(BOTH), [Words(**at("Belmont"))], [Words(**at("Acme"))])
    project.actions.append(split)
    assert project.table(BOTH) == [
        ("corrected", "buyer Acme", "bought Norvex"),
        ("corrected", "buyer Acme", "bought Belmont"),
    ]
    assert [[m.pattern for m in row.mentions] for row in project.rows()] == [["buys"], ["takes"]]
    project.actions.append(ruling.joining(project.shown(), project.shown(place=1)))
    assert project.table(BUYS, TAKES) == [
        ("corrected", "buyer Acme", "bought Norvex", "bought Belmont")
    ]


def test_an_added_event_is_not_doubled_when_a_pattern_comes_to_find_it(project):
    added = EventEdits(added=[RoleWords(role="buyer", **at("Corvus"))])
    project.actions.append(ruling.adding("d", "deal", None, added, project.state.definitions))
    later = found("wants", ("buyer", "Corvus"), ("bought", "shares"))
    assert project.table(later) == project.table() == [("added", "buyer Corvus")]
    assert len(project.table(BUYS, later)) == 2


def test_answers_on_extraction_cards_hold_for_every_mention(project):
    project.judge("bought", "Norvex", False)
    project.judge("bought", "shares", True)
    assert project.table(BUYS, TAKES) == [
        (None, "buyer Acme"),
        (None, "buyer Acme", "bought Belmont", "bought shares"),
    ]
    assert project.table() == [(None, "bought shares")]
    project.judge("buyer", "Acme", False)
    assert project.table(BUYS, TAKES) == [(None, "bought Belmont", "bought shares")]


def test_the_later_of_a_ruling_and_an_answer_holds(project):
    project.judge("bought", "Norvex", True)
    project.confirm(BUYS, removed=[RoleWords(role="bought", **at("Norvex"))])
    assert project.table(BUYS) == [("corrected", "buyer Acme")]
    project.judge("buyer", "Acme", False)
    assert project.table(BUYS) == []


def test_a_document_that_is_not_relevant_gives_only_what_was_confirmed(project):
    project.actions.append(log.LabelsGiven(labels={"d": False}))
    assert project.table(BUYS, TAKES) == []
    project.actions.pop()
    project.confirm(BUYS, TAKES)
    project.actions.append(log.LabelsGiven(labels={"d": False}))
    assert project.table(BUYS, TAKES) == [("confirmed", "buyer Acme", "bought Norvex")]


def test_renaming_and_removing_carry_through_rulings(project):
    project.confirm(BUYS)
    project.actions += [
        edits.Renamed(part="role", predicate="deal", old="bought", new="target"),
        edits.Renamed(part="predicate", old="deal", new="takeover"),
    ]
    assert project.table() == [("confirmed", "buyer Acme", "target Norvex")]
    assert project.rows()[0].predicate == "takeover"
    project.actions.append(edits.Removed(part="role", predicate="takeover", name="buyer"))
    assert project.table() == [("confirmed", "target Norvex")]
    project.actions.append(edits.Removed(part="predicate", name="takeover"))
    assert project.table() == []


def test_joined_names_follow_each_other_and_keep_the_documents_words(project):
    project.actions += [
        NamesJoined(name="Norvex Corp", others=["norvex"]),
        NamesJoined(name="NVX", others=["Norvex Corp."]),
    ]
    assert [(f.text, f.name) for f in project.rows(BUYS)[0].fillers][1] == ("Norvex", "NVX")
    project.actions.append(NamesJoined(name="Norvex", others=["NVX"]))
    assert project.state.names == {"NVX": "Norvex", "Norvex Corp.": "Norvex"}
    project.actions.append(NameFreed(name="nvx"))
    assert list(project.state.names) == ["Norvex Corp."]


def test_incidents_are_joined_and_split_in_order(project):
    wants = found("wants", ("buyer", "Corvus"))
    a, b, c = project.rows(BUYS, TAKES, wants)
    join = IncidentsRuled(act="join", events=[anchor_of(a), anchor_of(c)])
    split = IncidentsRuled(act="split", events=[anchor_of(b)])
    assert regroup([[a, b], [c]], [join]) == [[a, b, c]]
    assert regroup([[a, b], [c]], [join, split]) == [[a, c], [b]]
    [both] = project.rows(found("takes buys", ("buyer", "Acme")))
    assert regroup([[both], [c]], [join]) == [[both, c]]


def test_an_event_cards_answer_is_a_ruling_and_a_decision(project):
    [row] = project.rows(BUYS)
    card = event_card(STORY, row)
    assert [passage.text for passage in card.passages] == [STORY.text.strip()]
    project.answer(Answer(verdict="reject"), card)
    assert project.state.history == [("event", False)] and project.table(BUYS) == []
    assert not project.state.is_open(card.topics[0])


def test_a_card_shows_at_most_250_words_and_all_that_is_marked():
    story = document("d", *["people say things"] * 200, "Acme buys Norvex", *["more of it"] * 200)
    for sentences in (story.parse.sentences, [(0, len(story.text))]):
        story.parse.sentences = sentences
        spans = [Span(p := story.text.index(w), p + len(w)) for w in ("buys", "Norvex", "people")]
        fillers = [Filler("bought", "", s.start, s.end, 0.5, "p") for s in spans[1:]]
        event = Event(
            "d", "deal", "p", 0.5, "", 0, fillers, mentions=[Mention("", 0, "p", spans[0])]
        )
        card = event_card(story, Project().rows(event, story=story)[0])
        assert sum(len(passage.text.split()) for passage in card.passages) <= 250
        marked = [p.text[m.start : m.end] for p in card.passages for m in p.marks]
        assert marked == ["people", "buys", "Norvex"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"added": [RoleWords(role="seller", start=0, end=4)]}, "seller"),
        ({"removed": [RoleWords(role="buyer", start=1, end=4)]}, "no buyer at characters 1 to 4"),
    ],
)
def test_edits_that_do_not_fit_the_event_are_refused(project, changes, message):
    with pytest.raises(UserError, match=message):
        project.confirm(BUYS, **changes)


def test_stored_settings_with_the_four_earlier_kinds_gain_event_cards():
    def read(kinds, **version):
        stored = {"kind": "settings", "settings": {"card_kinds": kinds}, **version}
        return log.SettingsChanged.model_validate(stored).settings.card_kinds

    four = ["pattern", "words", "extractions", "document"]
    assert read(four) == CARD_KINDS
    assert read(four, settings_version=2) == tuple(four)
    assert read(["pattern"]) == ("pattern",)


EXTRACTIONS = st.sampled_from([[], [BUYS], [TAKES], [BUYS, TAKES], [BOTH]])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(EXTRACTIONS, st.integers(0, 3), st.integers(0, 2)), max_size=5), EXTRACTIONS
)
def test_a_ruling_changes_its_own_row_only_and_the_log_keeps_it(moves, later):
    project = Project()
    for events, act, place in moves:
        if not (before := project.rows(*events)):
            continue
        place %= len(before)
        shown = project.shown(*events, place=place)
        if act == 0:
            project.actions.append(ruling.deleting(shown))
        else:
            project.confirm(*events, place=place, removed=shown.fillers[: act - 1])
        after = {row.id: [f.text for f in row.fillers] for row in project.rows(*events)}
        assert after.pop(shown.id, []) == [f.text for f in shown.fillers[act - 1 :] if act]
        others = (row for row in before if row.id != shown.id)
        assert after == {row.id: [f.text for f in row.fillers] for row in others}
    stored = [log.Entry.model_validate_json(e.model_dump_json()) for e in entries(*project.actions)]
    assert Corrections(replay(stored)).apply(STORY, later) == project.rows(*later)
    assert len({row.id for row in project.rows(*later)}) == len(project.rows(*later))
