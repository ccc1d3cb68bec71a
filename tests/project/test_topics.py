import pytest
from hypothesis import given, settings

from patternsmith.patterns.pattern import Pattern
from patternsmith.project.log import CardSkipped
from patternsmith.project.topics import Claim, DocumentTopic, WordTopic
from strategies import patterns


@settings(derandomize=True, max_examples=60, deadline=None)
@given(patterns)
def test_a_stored_key_is_read_as_its_pattern(pattern):
    assert CardSkipped(topics=[pattern.key]).topics == [pattern]


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("document word a for C-B", DocumentTopic(doc="word a for C-B")),
        ("word step down for C-Leave", WordTopic(word="step down", class_name="C-Leave")),
        (
            "claim hiring.post=3-9 in a in b",
            Claim(doc="a in b", predicate="hiring", role="post", start=3, end=9),
        ),
        (
            "verb C-hire / take / …(subj=C-A, B (old), obj name=*) passive",
            Pattern(
                verb="C-hire / take / …",
                slots={"subj": "C-A, B (old)", "obj name": "*"},
                voice="passive",
            ),
        ),
    ],
)
def test_a_topic_stored_as_text_keeps_its_meaning_and_is_then_stored_typed(text, topic):
    skip = CardSkipped(topics=[text])
    assert skip.topics == [topic]
    assert CardSkipped.model_validate_json(skip.model_dump_json()) == skip
