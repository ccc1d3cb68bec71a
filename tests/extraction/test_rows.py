"""What a row holds of a clear match: its party wherever it stands, a post and an organisation."""

import tomllib

import pytest

from handmade import Project, corpus_of
from patternsmith.extraction.extractor import Extractor
from patternsmith.language.parsing import parse_texts
from patternsmith.patterns.documents import Document
from patternsmith.patterns.weights import RoleWeights, Weights, WordWeights
from patternsmith.workflows.projects.lifecycle import load_scenario

FILLER = "It rained. " * 30
OUST = """
verb = "oust"
predicate = "leave_job"
roles = { obj = "person" }
"""
LATE = {"it is first mentioned late": -1.0}


def rows_of(text, origin="seed", topic=5.0, **evidence):
    """`evidence` holds each role's weights, and `topic` is every text's score."""
    scenario = load_scenario("succession").model_dump(exclude_unset=True)
    scenario["seeds"] = [*scenario["seeds"], tomllib.loads(OUST)]
    document = Document("1", text, parse=parse_texts([text])[0])
    base = Project(corpus_of([document]), scenario, method="exdisco").learner.base()
    models = [
        RoleWeights(
            predicate=predicate,
            role=role,
            threshold=0.15,
            from_classes=False,
            evidence={"the role takes names, and it is none": -9.0} | evidence.get(role, {}),
        )
        for predicate, role in base.roles
    ]
    patterns = [a.model_copy(update={"origin": origin, "precision": 0.9}) for a in base.patterns]
    weights = Weights(fillers=models, documents=WordWeights(bias=topic, words={}))
    base = base.model_copy(update={"weights": weights, "patterns": patterns})
    events = Extractor(base).read(document).events()
    return [[filler.text.rstrip(".") for filler in event.fillers] for event in events]


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("They ousted Ivan Petrov as chairman.", ["Ivan Petrov", "chairman"]),
        ("They ousted Ivan Petrov from Norvex Corp.", ["Ivan Petrov", "Norvex Corp"]),
        ("Norvex Corp's board ousted Ivan Petrov.", ["Norvex Corp", "Ivan Petrov"]),
        ("They ousted Ivan Petrov as a joke.", ["Ivan Petrov"]),
        ("Ivan Petrov resigned from the post of director.", ["Ivan Petrov", "director"]),
        (
            "Ivan Petrov resigned from the post of chairman at Norvex Corp.",
            ["Ivan Petrov", "chairman", "Norvex Corp"],
        ),
        (
            "Norvex Corp said Ivan Petrov resigned as chairman.",
            ["Norvex Corp", "Ivan Petrov", "chairman"],
        ),
        ("Ivan Petrov resigned to take up the post of ambassador.", ["Ivan Petrov"]),
        ("Norvex Corp announced its results, the day that Ivan Petrov resigned.", ["Ivan Petrov"]),
        ("Norvex Corp said that, after talks with Altria Inc, Ivan Petrov quit.", ["Ivan Petrov"]),
        ("Ivan Petrov resigned. Petrov, a former senator, led the charity.", ["Ivan Petrov"]),
        ("Reuters said Ivan Petrov resigned as mayor.", ["Ivan Petrov", "mayor"]),
        ("Mayor Ivan Petrov spoke. Petrov then resigned.", ["Mayor", "Ivan Petrov"]),
        ("Mayor Ivan Petrov spoke. Petrov resigned as chairman.", ["Ivan Petrov", "chairman"]),
        ("Judge Ivan Petrov spoke. Norvex Corp appointed Petrov.", ["Ivan Petrov", "Norvex Corp"]),
    ],
)
def test_a_post_and_its_organisation_need_no_mapped_slot(text, row):
    assert rows_of(text) == [row]


def test_a_post_is_as_sure_as_its_party_however_late_it_is_told():
    text = f"Ivan Petrov spoke. {FILLER}Petrov resigned as chairman."
    assert rows_of(text, person={"baseline": 0.2}, post=LATE) == [["Ivan Petrov", "chairman"]]
    assert rows_of(text.replace("chairman", "a favour"), post=LATE) == [["Ivan Petrov"]]


def test_a_named_party_counts_in_a_story_on_another_topic():
    text = "Ivan Petrov resigned."
    assert rows_of(text, "reviewed", topic=-9, person={"baseline": 0.2}) == [["Ivan Petrov"]]
    assert not rows_of("They ousted a cook.", "reviewed", topic=-9, person={"baseline": 0.2})


def test_the_names_of_a_list_stand_with_its_best():
    text = f"Ivan Petrov spoke. {FILLER}Petrov and Ana Ruiz resigned."
    assert rows_of(text, person={"baseline": 0.2} | LATE) == [["Ivan Petrov", "Ana Ruiz"]]


def test_a_row_needs_more_than_one_weak_filler():
    weak = {"baseline": -1.0}
    assert not rows_of("Ivan Petrov resigned.", person=weak)
    assert rows_of("Ivan Petrov resigned as mayor.", person=weak, post=weak)


def test_a_title_does_not_take_its_holders_role():
    post = {"it stands in the title of a filler": 2.0}
    text = "The chairman, Ivan Petrov, resigned."
    assert rows_of(text, person={"baseline": 0.2}, post=post) == [["chairman", "Ivan Petrov"]]


def test_a_retelling_that_adds_nothing_is_no_second_row():
    text = "Ivan Petrov resigned in 2003 as mayor and in 2003 as mayor."
    assert rows_of(text) == [["Ivan Petrov", "mayor"]]


def test_a_mere_name_is_no_appointment():
    parse = parse_texts(["A young Democrat named Tom Brandt won."])[0]
    assert [frame.trigger for frame in parse.frames] == ["win"]
