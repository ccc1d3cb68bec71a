import pytest

from patternsmith.language.text.words import lemma_of
from patternsmith.language.vectors import word_vectors
from patternsmith.patterns.frames import DATE, MONEY, NUMBER, ORG, PERCENT, PERSON, PLACE


@pytest.mark.parametrize(
    ("text", "words", "head", "name_class"),
    [
        ("Shares of Norvex Corp <NVX> rose.", "Norvex Corp", "norvex", ORG),
        ("Shares of Blue Heron (NYSE: BLH) rose.", "Blue Heron", "heron", ORG),
        ("They sued Tessara, Inc. last year.", "Tessara, Inc.", "tessara", ORG),
        ("She joined Bank of America in May.", "Bank of America", "bank", ORG),
        ("It bought Kestrel (UK) Holding Ltd today.", "Kestrel (UK) Holding Ltd", "holding", ORG),
        ("Tessara said it lost money.", "Tessara", "tessara", ORG),
        ("We met Dr Zorblat's assistant.", "Zorblat", "zorblat", PERSON),
        ("GUNMEN SHOT MAYOR CARLOS VEGA TODAY.", "CARLOS VEGA", "vega", PERSON),
        ("The storm hit San Salvador.", "San Salvador", "salvador", PLACE),
        ("It paid 25 mln dlrs for the mine.", "25 mln dlrs", "dollar", MONEY),
        ("It paid $40 million for the mine.", "$40 million", "dollar", MONEY),
        ("It paid 3 billion Swiss francs.", "3 billion Swiss francs", "franc", MONEY),
        ("It holds a 51 pct stake.", "51 pct", "percent", PERCENT),
        ("Vets culled 12 birds.", "12", "12", NUMBER),
        ("She left on Monday.", "Monday", "monday", DATE),
        ("At least six armed guerrillas fled.", "six armed guerrillas", "guerrilla", ""),
        ("The Prime Minister resigned.", "Prime Minister", "minister", ""),
    ],
)
def test_span_head_and_class(read, text, words, head, name_class):
    phrase = read(text).phrase(words)
    assert (phrase.head, phrase.name_class) == (head, name_class)


def test_a_term_has_modifiers_but_no_count(read):
    phrase = read("They hired two new chief executives.").phrase("two new chief executives")
    assert phrase.term == "new chief executive"


@pytest.mark.parametrize(
    ("text", "short", "full"),
    [
        ("Elena Ruiz joined in May. Ruiz left in June.", "Ruiz", "Elena Ruiz"),
        ("Ruiz left in June. Elena Ruiz had joined in May.", "Ruiz", "Elena Ruiz"),
        ("NORVEX CORP SELLS MINE\n  Norvex Corp sold a mine.", "NORVEX CORP", "Norvex Corp"),
        ("The World Trade Organization met. The WTO agreed.", "WTO", "World Trade Organization"),
        ("The Popular Front (FMLN) met. The FMLN agreed.", "FMLN", "Popular Front"),
        ("Norvex Corp <NVX> lost money. NVX fell.", "NVX", "Norvex Corp"),
        ("Norvex Corp said its profit fell.", "its", "Norvex Corp"),
        (
            "Tessara Inc is a target. Norvex Corp raised its stake in the company.",
            "company",
            "Tessara Inc",
        ),
    ],
)
def test_a_mention_points_to_the_fullest(read, text, short, full):
    assert read(text).referent(short) == full


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Texas Instruments Inc built a plant in Texas.", "Texas"),
        ("Norvex Corp sold a plant to Norvex Ltd today.", "Norvex Ltd"),
        ("Norvex Corp said it is likely that prices will fall.", "it"),
        ("Prices rose. She left.", "She"),
    ],
)
def test_an_unclear_mention_stands_alone(read, text, words):
    assert read(text).referent(words) == words


def test_one_name_has_one_class(read):
    reading = read("Jordan Hale Inc lost money. Analysts blamed Jordan Hale.")
    assert reading.phrase("Jordan Hale").name_class == ORG


@pytest.mark.parametrize(
    "text",
    [
        "Gunmen killed the mayor, Carlos Vega.",
        "Gunmen killed Mayor Carlos Vega.",
        "Gunmen killed Carlos Vega, the mayor.",
        "Gunmen killed the mayor of Cali, Carlos Vega.",
    ],
)
def test_a_described_name_fills_the_slot(read, text):
    reading = read(text)
    assert reading.fillers(reading.frame("kill"), "obj") == ["Carlos Vega"]
    assert reading.phrase("Carlos Vega").description == "mayor"


@pytest.mark.parametrize(
    ("typed", "pos", "lemma"),
    [
        ("guerrillas", "noun", "guerrilla"),
        ("Chief Executives", "noun", "chief executive"),
        ("gunmen", "noun", "gunman"),
        ("measles", "noun", "measles"),
        ("AIDS", "noun", "aids"),
        ("stepped down", "verb", "step down"),
        ("Bought", "verb", "buy"),
        ("found", "verb", "found"),
        ("re-elected", "verb", "reelect"),
        (" ", "verb", ""),
    ],
)
def test_typed_words_become_lemmas(typed, pos, lemma):
    assert lemma_of(typed, pos) == lemma


def test_word_vectors_are_unit_rows_or_zeros():
    bomb, grenade, banana, unknown, both = word_vectors(
        ["bomb", "grenade", "banana", "xqzzyv", "bomb banana"]
    )
    assert [bomb @ bomb, both @ both] == pytest.approx([1, 1], abs=1e-5)
    assert bomb @ grenade > bomb @ banana
    assert both @ bomb == pytest.approx(both @ banana, abs=1e-5)
    assert not unknown.any()
