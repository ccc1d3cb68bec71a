import shutil
import unicodedata
from itertools import pairwise
from pathlib import Path

import pytest
from huggingface_hub import hf_hub_download
from hypothesis import example, given, settings
from hypothesis import strategies as st

from patternsmith.errors import UserError
from patternsmith.language.reader import load_reader
from patternsmith.language.reader.reading import WINDOW
from patternsmith.language.reader.words import read_tokenizer, split_words
from support.readers import SMALL_READER, WORD_PIECE_READER

WHO = "Who was arrested?"
ARREST = "On Tuesday police in Lyon arrested José Muñoz, a baker, for stealing a van."
FILLER = "The weather stayed mild and the markets were calm. "


def best(reader, question, passage):
    [[answer, *_]] = reader.answer([(question, passage)])
    return passage[answer.start : answer.end], answer.probability


@pytest.mark.parametrize("name", [SMALL_READER, WORD_PIECE_READER])
def test_real_models_answer(name):
    reader = load_reader(name)
    assert best(reader, WHO, ARREST) == ("José Muñoz", pytest.approx(1, abs=0.2))
    assert best(reader, "Where was the arrest?", ARREST)[0] == "Lyon"


def test_the_credit_names_the_model_and_its_licence(reader):
    assert reader.credit.startswith(f"{SMALL_READER} (licence: CC BY 4.0)")


def test_a_passage_without_an_answer_gives_no_likely_one(reader):
    [answers] = reader.answer([(WHO, FILLER)])
    assert sum(answer.probability for answer in answers) < 0.1


def test_answers_do_not_depend_on_the_batch(reader):
    pairs = [(WHO, ARREST), ("What was stolen?", FILLER + ARREST), (WHO, "")]
    assert reader.answer(pairs) == [reader.answer([pair])[0] for pair in pairs]


def test_layout_and_the_form_of_accents_change_nothing(reader):
    wrapped = "\n  " + unicodedata.normalize("NFD", ARREST).replace(" a", "\r\n\xa0 a")
    text, probability = best(reader, WHO, wrapped)
    assert (unicodedata.normalize("NFC", text), probability) == best(reader, WHO, ARREST)


def test_offsets_count_characters(reader):
    assert best(reader, WHO, "🚨 北京 \ud83d. " + ARREST)[0] == "José Muñoz"


@pytest.mark.parametrize(("before", "after"), [(0, 40), (33, 7), (40, 0)])
def test_a_long_passage_is_read_whole(reader, before, after):
    passage = FILLER * before + ARREST + " " + FILLER * after
    assert reader.cost(WHO, passage) > WINDOW
    assert best(reader, WHO, passage)[0] == "José Muñoz"


def test_the_cost_is_the_tokens_read(reader):
    assert reader.cost("Who left?", "Ann left.") == 3 + 3 + 4
    assert reader.cost(WHO, " \n") == 0


def test_an_endless_question_is_refused(reader):
    with pytest.raises(UserError, match="too long"):
        reader.answer([("Who? " * 100, ARREST)])


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.text(max_size=30))
@example("x9" * 5000)
@example("</s> <s> <mask> \x00")
def test_any_text_gives_ordered_separate_spans(reader, passage):
    [answers] = reader.answer([(WHO, passage)], most=4)
    probabilities = [answer.probability for answer in answers]
    assert len(answers) <= 4
    assert probabilities == sorted(probabilities, reverse=True)
    assert sum(probabilities) <= 1 + 1e-9
    assert all(0 <= answer.start < answer.end <= len(passage) for answer in answers)
    assert all(one.end <= other.start for one, other in pairwise(sorted(answers)))


@pytest.mark.parametrize("name", [SMALL_READER, WORD_PIECE_READER])
def test_words_from_a_bare_vocabulary_give_the_published_tokens(name, tmp_path):
    load_reader(name)
    folder = Path(hf_hub_download(name, "tokenizer.json")).parent
    shutil.copytree(
        folder, tmp_path / "bare", ignore=lambda *_: ["tokenizer.json", "model.safetensors"]
    )
    text = "O'Neill's firm didn't pay $3.5bn (12%), \"'sells' COVID-19 H5N1\" in_São Paulo’s 北京…"
    words = split_words(text, read_tokenizer(tmp_path / "bare").compile())
    published = read_tokenizer(folder).compile().encode(text, add_special_tokens=False)
    assert [token for word in words for token in word.tokens] == published.ids
