"""The quick way to run a pipeline must give what spaCy gives."""

import json
from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from patternsmith.language import parsing
from patternsmith.language.network import encoder
from patternsmith.language.network.running import annotate
from patternsmith.language.pipeline import load_pipeline, pipeline_folder

CASES = Path(__file__).with_name("more_frames.jsonl")
TEXTS = [json.loads(line)["text"] for line in CASES.read_text("utf-8").splitlines()]
PIECES = ["Norvex", "Corp", "New York", "$5", "May", ".", "?", "\n", "  ", "of", "é", "don't"]


@pytest.fixture(scope="module")
def whole():
    """The pipeline as spaCy loads it."""
    return spacy.load(pipeline_folder(), exclude=["attribute_ruler", "lemmatizer"])


def annotated(nlp, texts, **options):
    return annotate(nlp, list(map(nlp.make_doc, texts)), **options)


def analysis(docs):
    return [
        [(t.text, t.tag_, t.dep_, t.head.i, t.is_sent_start, t.ent_iob_, t.ent_type_) for t in doc]
        for doc in docs
    ]


@pytest.mark.parametrize("parse", [True, False])
def test_sentences_are_read_as_spacy_reads_them(whole, parse, monkeypatch):
    expected = analysis(whole.pipe(TEXTS, disable=[] if parse else ["parser"]))
    monkeypatch.setattr(type(whole), "pipe", None)
    assert analysis(annotated(load_pipeline(), TEXTS, parse=parse)) == expected


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1).map(" ".join), min_size=1))
def test_so_are_fragments(whole, texts):
    assert analysis(annotated(load_pipeline(), texts)) == analysis(whole.pipe(texts))


def test_a_pipeline_with_more_components_is_run_by_spacy():
    nlp = spacy.load(pipeline_folder(), exclude=["lemmatizer"])
    nlp.add_pipe("entity_ruler", before="ner").add_patterns([{"label": "LAW", "pattern": "Zorb"}])
    [doc] = annotated(nlp, ["They passed Zorb."])
    assert [(entity.text, entity.label_) for entity in doc.ents] == [("Zorb", "LAW")]


def test_a_parse_does_not_depend_on_the_words_that_are_remembered(monkeypatch):
    remembered = parsing.parse_texts(TEXTS[:60])
    monkeypatch.setattr(encoder, "_REMEMBERED_WORDS", 0)
    monkeypatch.setattr(parsing, "REMEMBERED_CHARACTERS", 0)
    assert parsing.parse_texts(TEXTS[59::-1]) == remembered[::-1]
