"""Layout, offsets and odd input."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from patternsmith.language.parsing import parse_doc, parse_texts
from patternsmith.language.pipeline import load_pipeline
from patternsmith.language.text.layout import LONGEST_BLOCK, find_blocks
from patternsmith.language.text.lexicon import load_lexicon

PIECES = [
    *("Norvex Corp", "<NVX>", "(FMLN)", "[TEXT]", "<Hale and Co>", "Elena Ruiz", "Mr.", "İSMET"),
    *("said", "it", "he", "who", "was", "bought", "to", "sell", "named", "not", "re-elected"),
    *("the", "plant", "company", "of", "by", "and", "group", "25 mln dlrs", "$", "'s", "THE ARMY"),
    *(
        ",",
        ".",
        "(",
        ")",
        "-",
        '"',
        "\n",
        "\r\n",
        "\n\n",
        "\t",
        "🚨",
        "\x00",
        "\ud83d",
        "ß",
        "\xad",
    ),
]
muddles = st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25).map(" ".join)
noise = st.text("🚨👩\u200d\r\n \t\x00\ud83d\ufeff", max_size=8)
gaps = st.sampled_from([" ", "  ", "\r\n", "\n  ", "\xa0", " 🎉 "])
thorough = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def assert_well_formed(text, parse):
    edges = [edge for sentence in parse.sentences for edge in sentence]
    assert edges == sorted(edges)
    for item in (*parse.phrases, *parse.frames):
        start, end = parse.sentences[item.sentence]
        assert 0 <= start <= item.start < item.end <= end <= len(text)
    for phrase in parse.phrases:
        assert parse.phrases[phrase.entity].entity == phrase.entity
    for frame in parse.frames:
        for fillers in frame.slots.values():
            assert fillers and len(set(fillers)) == len(fillers)
            assert all(0 <= filler < len(parse.phrases) for filler in fillers)


@thorough
@given(muddles, st.booleans())
def test_any_text_gives_a_well_formed_parse(text, shout):
    text = text.upper() if shout else text
    assert_well_formed(text, parse_texts([text])[0])


@settings(thorough, max_examples=40)
@given(muddles.map(lambda text: text.replace("\ud83d", "")))
def test_any_doc_gives_a_well_formed_parse(text):
    assert_well_formed(text, parse_doc(load_pipeline()(text)))


@settings(thorough, max_examples=40)
@given(before=noise, gap=gaps, after=noise)
def test_offsets_point_into_the_stored_text(read, before, gap, after):
    reading = read(f"{before}The rebels{gap}shot the{gap}mayor of Peñalba.{after}")
    frame = reading.frame("shoot")
    assert reading.text[frame.start : frame.end] == "shot"
    assert reading.fillers(frame, "subj") + reading.fillers(frame, "obj") == ["rebels", "mayor"]


@pytest.mark.parametrize(
    "blocks",
    [
        ["Markets await results", "\n\n", "Rebels attacked a convoy."],
        ["Markets await results", "\r\n", "The rebels attacked a convoy."],
        ["NORVEX BUYS MINE", "\n  ", "Norvex Corp said it bought\n  Tessara for cash."],
        ["Mine sold", "\n-----\n", "It was sold."],
        ["LIMA, 4 APR 89 (EFE) -- ", "", "REBELS ATTACKED\nA CONVOY."],
        ["Two things happened:", "\n", "- Norvex sold a mine", "\n", "- Ruiz resigned"],
        ["The board of Norvex\n  appointed Elena\n  Ruiz on Monday."],
    ],
)
def test_blocks(blocks):
    text = "".join(blocks)
    assert [text[start:end] for start, end in find_blocks(text, load_lexicon())] == blocks[::2]


@pytest.mark.parametrize("unit", ["Rebels attacked a convoy. ", "word ", "x"])
def test_a_long_paragraph_is_cut_into_pieces_that_cover_it(unit):
    text = (unit * (1_200_000 // len(unit))).strip()
    pieces = [text[start:end] for start, end in find_blocks(text, load_lexicon())]
    assert "".join(pieces) == text
    assert max(map(len, pieces)) <= LONGEST_BLOCK
    assert all(piece.startswith(unit.strip()) for piece in pieces)


def test_a_document_beyond_spacys_limit_keeps_its_offsets(read):
    filler = ("It rained." + " " * 3000) * 400
    reading = read(f"Elena Ruiz joined Norvex. {filler}Gunmen shot Ruiz.")
    assert len(reading.text) > 1_200_000 > load_pipeline().max_length
    frame = reading.frame("shoot")
    assert frame.start == reading.text.rindex("shot")
    assert reading.fillers(frame, "obj") == ["Elena Ruiz"]


def test_capitals_give_the_same_frames(read):
    text = "Gunmen kidnapped Mayor Carlos Vega in Bogota on Monday, and Norvex Corp shut its plant."
    mixed, capitals = read(text).parse, read(text.upper()).parse
    assert capitals.frames == mixed.frames
    assert capitals.phrases == mixed.phrases


def test_a_parse_does_not_depend_on_its_batch():
    texts = ["Norvex hired Elena Ruiz.", "", "SHE RESIGNED ON FRIDAY.", "Ruiz left."]
    assert parse_texts(texts) == [parse_texts([text])[0] for text in texts]


def test_another_pipelines_doc_is_read_through_line_breaks_and_tickers(read):
    text = "Norvex Corp (NYSE: NVX) said it hired Elena\n  Ruiz."
    reading = read(text, parse_doc(load_pipeline()(text)))
    frame = reading.frame("hire")
    assert reading.fillers(frame, "subj") == ["Norvex Corp"]
    assert reading.fillers(frame, "obj") == ["Elena\n  Ruiz"]


@pytest.mark.parametrize(
    "text",
    [
        "Tom Hale, 31, was hurt outside 3725 27th Street around 8:55 p.m. Friday, police said.",
        "Both men were held after a row broke out around 3:20 a.m. Monday, Nancy Pratt said.",
        "The fire began at 2 a.m. Aug. 25, 2014.",
        "The fire began in the 1200 block of Elm Ave. around 10:10 on Monday.",
    ],
)
def test_the_stop_of_a_time_or_a_street_ends_no_sentence(text, read):
    assert read(text).sentences() == [text]
