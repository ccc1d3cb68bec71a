import pytest

from patternsmith.errors import UserError
from patternsmith.patterns.scenario_file import read_scenario, templates, write_scenario

GARDEN = """name = "Garden"

[classes]
C-Tend = ["Water", "prune"]

[predicates.care]
gardener = ["C-Person"]

[[seeds]]
verb = "C-Tend"
slots = { subj = "C-Person" }

[[seeds]]
verb = "weed"
slots = { subj = "C-Person" }
predicate = "care"
roles = { subj = "gardener" }
"""


def test_the_four_templates_load_and_survive_being_written():
    assert list(templates()) == ["acquisitions", "outbreaks", "succession", "terrorism"]
    for name, scenario in templates().items():
        assert read_scenario(write_scenario(scenario), name) == scenario


def test_words_match_whatever_case_they_were_typed_in():
    assert read_scenario(GARDEN, "g.toml").classes == {"C-Tend": ["water", "prune"]}


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"prune"]', '"prune"', "line 6"),
        ("C-Tend =", "Tend =", "line 4, classes.Tend: a class's name begins with C-"),
        ("C-Tend =", "C-Org =", "C-Org is built in"),
        ('"prune"]', '"C-Tend"]', "line 4, classes.C-Tend: C-Tend contains itself"),
        ('["C-Person"]', '["C-Persn"]', 'line 7, predicates.care.gardener: .* mean "C-Person"'),
        ('verb = "weed"', 'verbs = "weed"', "line 14, seeds #2.verbs: this key is not known"),
        ('verb = "weed"', 'verb = "weed"\nnoun = "weed"', "seeds #2: give either a verb or a noun"),
        ('verb = "weed"', 'verb = "C-Tend"', "line 13, seeds #2: .* same pattern as seed 1"),
        ('predicate = "care"', 'predicate = "car"', 'line 13, seeds #2: .* called "car"'),
        ('predicate = "care"', "", "roles but no predicate"),
        ('subj = "gardener"', 'subj = "owner"', 'no role of care called "owner"'),
        ('subj = "gardener"', 'subject = "gardener"', 'line 17, .* "subject" is not a slot'),
    ],
)
def test_a_mistake_is_reported_with_its_place(right, wrong, message):
    with pytest.raises(UserError, match=f"g.toml.*{message}"):
        read_scenario(GARDEN.replace(right, wrong), "g.toml")


@pytest.mark.parametrize("text", ["", " \r\n"])
def test_an_empty_file_is_refused(text):
    with pytest.raises(UserError, match=r"g\.toml is empty"):
        read_scenario(text, "g.toml")
