import json

import pytest

from patternsmith.errors import UserError
from patternsmith.evaluation.heads import head_of
from patternsmith.evaluation.key import Key, KeyedDocument, read_key
from patternsmith.evaluation.scoring import Tally, score_documents, score_roles
from patternsmith.extraction.events import Event, Filler


@pytest.mark.parametrize(
    ("text", "head"),
    [
        ("the two old bridges", "bridges"),
        ("Bank of Norvex", "bank"),
        ("Norvex Holdings Co. Ltd.", "holdings"),
        ("Norvex Corp <NVX>", "norvex"),
        ("Carlos Peña's", "pena"),
        ("Elena Ruiz, the mayor", "ruiz"),
        ("about 1,250.5 mln dlrs", "1250.5"),
        ("12 birds", "birds"),
        ("Them", ""),
        ("the", ""),
    ],
)
def test_the_head_rule(text, head):
    assert head_of(text) == head


def tally(*texts):
    roles = {"guest": [["Elena Ruiz", "the mayor"], ["Ana Ruiz"], ["two cooks"]]}
    key = Key({"1": KeyedDocument(True, roles, {"guest": [["a driver"]]})})
    fillers = [Filler("guest", text, 0, 0, 1, "") for text in texts]
    return score_roles(key, [Event("1", "visit", "", 1, "", 0, fillers)])["guest"]


def test_one_filler_earns_one_entity_at_most():
    assert tally("Ruiz") == Tally(right=1, wrong=0, wanted=3)
    assert tally("Ruiz", "mayor").right == tally("Elena Ruiz", "Ana Ruiz").right == 2


def test_wrong_fillers_count_once_a_head_and_optional_ones_and_pronouns_not_at_all():
    assert tally("a dog", "the big dog", "driver", "she") == Tally(right=0, wrong=1, wanted=3)


def test_precision_recall_and_f():
    key = Key({str(n): KeyedDocument(n < 4, {}, {}) for n in range(8)})
    scored = score_documents(key, {"0", "7"})
    assert (scored.precision, scored.recall, scored.f) == (50, 25, pytest.approx(100 / 3))


@pytest.mark.parametrize(
    ("records", "message"),
    [
        ([{"relevant": True}], "line 1: a key's record needs an id"),
        ([{"id": 1, "roles": {"guest": ["Ruiz"]}}], "line 1: roles must list entities"),
        ([{"id": 1, "relevant": True}, {"id": 1, "relevant": False}], "line 2: .* two answers"),
    ],
)
def test_a_faulty_key_is_refused_with_its_line(tmp_path, records, message):
    (tmp_path / "key.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    with pytest.raises(UserError, match=message):
        read_key(tmp_path / "key.jsonl")
