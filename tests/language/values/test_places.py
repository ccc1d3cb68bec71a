"""The texts are model-written."""

from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patternsmith.language.values import gazetteer
from patternsmith.language.values.circumstances import when_typed, where_typed
from patternsmith.language.values.places import Level, Place


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Police *arrested John Smith in Chicago.", "Chicago"),
        ("John Smith, who was born in Boston, was *arrested in Denver.", "Denver"),
        ("John Smith was *arrested at a hotel in Bogotá, Colombia.", "Bogotá"),
        ("JOHN SMITH WAS *ARRESTED IN DOWNTOWN MEDELLIN.", "Medellín"),
        ("Smith was *arrested in Spain, in the northern city of Bilbao.", "Bilbao"),
        ("Smith was *arrested at a Denver hotel.", "Denver"),
        ("Smith was *arrested at Kuala Lumpur International Airport.", "Kuala Lumpur"),
        ("Smith was *arrested in West Philadelphia.", "Philadelphia"),
        ("Smith was *arrested in the Austin neighborhood of Chicago.", "Chicago"),
        ("Smith was *arrested in Harris County.", "Harris County"),
        ("Smith was *arrested in the U.S. on Friday.", "United States"),
        ("Smith was *arrested in Soacha, 15 km south of Bogota.", "Soacha"),
        ("Smith was *arrested in Denver for a robbery in Boston.", "Denver"),
        ("Smith was arrested in Denver and *jailed in Boston.", "Boston"),
        ("Smith fled to Denver, where he was *arrested.", "Denver"),
        ("Smith was *arrested yesterday in Co Donegal.", "County Donegal"),
        ("Smith was *arrested on suspicion of training with rebels in Syria.", None),
        ("Ten people *died in Kenya's Turkana County.", "Turkana County"),
        ("The river *flooded the town of Voi.", "Voi"),
        ("LIMA, 10 JAN 90 (EFE) -- Police *arrested Vega in this capital.", "Lima"),
        ("Police *arrested Jordan Smith for fraud.", None),
        ("Police *arrested John Smith, 34, of Boston.", None),
        ("Police *arrested a Boston man.", None),
        ("Smith, who lives in Boston, was *arrested.", None),
        ("Smith was *arrested for a robbery in Boston.", None),
        ("Smith was *arrested in March on Washington Street.", None),
        ("Smith was *arrested at the US embassy.", None),
        ("Smith was *arrested, police in Boston said.", None),
        ("Norvex Corp *bought a stake in Phoenix Inc.", None),
        ("The Department of Homeland Security *detained two men.", None),
    ],
)
def test_a_mention_has_only_the_place_of_its_own_clause(marked, text, name):
    circumstances, [frame] = marked(text)
    where = circumstances.stated_where(frame)
    assert (where and where.name) == name


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("A man was *stabbed on Friday. It happened in a park in Denver.", "Denver"),
        ("DENVER (AP) — A man was *stabbed on Oak Street on Friday.", "Denver"),
        ("Denver police *arrested a Boston man on Friday.", "Denver"),
        ("CHICAGO — A man was *stabbed in the Austin neighborhood.", "Chicago"),
        ("RIVERDALE, Ga. (AP) — A man was *stabbed in suburban Atlanta.", "Riverdale"),
        ("BOGOTA (EFE) -- A mayor was *kidnapped in Cali.", "Cali"),
        ("BOGOTA (EFE) -- A mayor was *kidnapped in Antioquia Department.", "Antioquia"),
        ("Rebels *attacked Aleppo last night.", "Aleppo"),
        ("Ana Ruiz, a Chicago lawyer, was *arrested on Friday.", None),
        ("Norvex Corp *bought Tamber Inc, which was founded in Ohio.", None),
        ("Police *arrested Smith on Friday. He appeared in court in Boston.", None),
        ("Smith was *arrested on Tuesday after a robbery in Tulsa on Friday.", None),
        ("BEIRUT (AP) — Syrian forces *arrested a reporter on Friday.", None),
        ("DENVER (AP) — Police arrested Smith. He had been *jailed for fraud before.", None),
        ("Police *arrested Smith on Friday. He was born in Boston.", None),
        ("Police *arrested Smith on Friday. He will stand trial in Boston.", None),
        ("Smith, who lives in Boston, was *arrested.", None),
        ("Smith was *arrested for a robbery in Boston.", None),
        ("Ana Ruiz has *resigned from the Bank of England. The Bank thanked her.", None),
        ("Smith fled. He hid. Police *arrested him. The New York Times ran the story.", None),
    ],
)
def test_an_event_takes_a_place_from_its_story_only_where_a_reader_would(marked, text, name):
    circumstances, frames = marked(text)
    where = circumstances.where(frames)
    assert (where and where.name) == name


@pytest.mark.parametrize(
    ("text", "region", "country"),
    [
        ("Smith was *arrested in Paris.", "Île-de-France", "FR"),
        ("Smith was *arrested in Paris, Texas.", "Texas", "US"),
        ("Smith was *arrested in Paris, Tenn., on Friday.", "Tennessee", "US"),
        ("Smith was *arrested in Paris. Texas troopers took him to Dallas.", "Texas", "US"),
        ("Smith was *arrested in Birmingham. He had fled across Alabama.", "Alabama", "US"),
        ("British police *arrested Smith in Birmingham.", "England", "GB"),
        ("Smith was *arrested in Georgia, and taken to Atlanta.", "Georgia", "US"),
        ("Smith was *arrested in Georgia, and taken to Tbilisi.", None, "GE"),
    ],
)
def test_the_story_chooses_among_namesakes(marked, text, region, country):
    circumstances, frames = marked(text)
    where = circumstances.where(frames)
    assert (where.region, where.country) == (region, country)
    assert where.latitude is not None


def test_a_place_has_its_coordinates_and_its_words(marked):
    circumstances, frames = marked("Police *arrested John Smith in Chicago.")
    where = circumstances.where(frames)
    assert (where.latitude, where.longitude) == pytest.approx((41.85, -87.65), abs=0.1)
    assert (where.text, where.start, where.end) == ("Chicago", 30, 37)


@pytest.mark.parametrize(
    ("text", "name", "country"),
    [
        ("Smith was *arrested in the village of Zorvath.", "Zorvath", None),
        ("Smith was *arrested in Zorvath, Hungary.", "Zorvath", "HU"),
        ("Smith was *arrested in Springfield.", "Springfield", "US"),
    ],
)
def test_an_unknown_or_doubtful_name_is_kept_without_coordinates(marked, text, name, country):
    circumstances, frames = marked(text)
    where = circumstances.where(frames)
    assert (where.name, where.country, where.latitude) == (name, country, None)


@pytest.mark.parametrize(
    ("typed", "name", "country", "is_mapped"),
    [
        ("sao paulo", "São Paulo", "BR", True),
        ("LODZ", "Łódź", "PL", True),
        ("paris, tx", "Paris", "US", True),
        ("Springfield, Illinois, USA", "Springfield", "US", True),
        ("London (Canada)", "London", "CA", True),
        ("St Louis, Mo.", "St. Louis", "US", True),
        ("Kenya", "Kenya", "KE", True),
        ("Zorvath", "Zorvath", None, False),
        ("Paris, Peru", "Paris", "PE", False),
    ],
)
def test_a_typed_place_is_looked_up(typed, name, country, is_mapped):
    where = where_typed(typed)
    assert (where.name, where.country, where.latitude is not None) == (name, country, is_mapped)


def test_no_name_is_no_place():
    assert where_typed(" , ") is None


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(max_size=30))
def test_whatever_is_typed_is_kept_as_typed_or_refused(text):
    for value in (where_typed(text), when_typed(text, None)):
        assert value is None or value.text == " ".join(text.split())


@pytest.fixture
def builds(monkeypatch):
    """Counts the builds of a gazetteer that holds one town."""
    count = []

    def read_entries():
        count.append(1)
        return [("voi", Place("Voi", Level.TOWN, None, None, "KE", -3.4, 38.6, 4.5))]

    monkeypatch.setattr(gazetteer, "read_entries", read_entries)
    return count


def names_in(file):
    with closing(gazetteer.open_index(file)) as index:
        return index.execute("SELECT name FROM places").fetchall()


def test_the_index_is_built_once_and_again_when_damaged(tmp_path, builds):
    file = tmp_path / "odd #name?" / "index.sqlite"
    assert names_in(file) == names_in(file) == [("Voi",)]
    assert len(builds) == 1
    file.write_bytes(file.read_bytes()[:1000])
    assert names_in(file) == [("Voi",)]
    assert len(builds) == 2
    assert list(file.parent.iterdir()) == [file]


def test_the_index_works_where_it_cannot_be_stored(tmp_path, builds):
    (tmp_path / "cache").write_text("A file stands where the folder should be.")
    assert names_in(tmp_path / "cache" / "index.sqlite") == [("Voi",)]
