import gzip

import pytest

from intake.samples import workbook, write
from patternsmith.errors import UserError
from patternsmith.intake.documents import Columns, Record
from patternsmith.intake.labels import read_labels
from patternsmith.intake.records import read_records

LABELS = {
    "a.csv": "ID;Relevant\n1;Yes\n2; no\n3;\n1;TRUE\n",
    "a.tsv": "Checked in May\n\nid\trelevant\n1\t1\n2\t0\n",
    "a.jsonl.gz": gzip.compress(b'{"id": 1.0, "relevant": true}\n{"id": "2", "relevant": 0}'),
    "a.json": '[{"id": 1, "relevant": "y"}, {"id": 2, "relevant": false}]',
    "a.xlsx": workbook(Labels=[("id", "relevant"), (1, True), (2, 0)]),
}


@pytest.mark.parametrize("name", LABELS)
def test_labels_are_read_as_people_spell_them(tmp_path, name):
    assert read_labels(write(tmp_path, name, LABELS[name])) == {"1": True, "2": False}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,relevant\n1,maybe\n", 'line 2: "relevant" is "maybe"'),
        ("a.csv", "id,relevant\n1,yes\n1,no\n", "line 3: .* both"),
        ("a.csv", "id,relevant\n,yes\n", "line 2: .* no id"),
        ("a.csv", "id,topic\n1,yes\n", 'has "id", "topic"'),
        ("a.csv", "id,relevant\n", "no labels"),
        ("a.jsonl", '{"id": 1, "relevant": true}\n{"id"', "line 2: .* not valid JSON"),
        ("a.pdf", "", "not a file of records"),
    ],
)
def test_a_bad_label_file_is_refused_with_its_place(tmp_path, name, content, message):
    with pytest.raises(UserError, match=message):
        read_labels(write(tmp_path, name, content))


def test_labels_take_the_columns_and_the_ids_of_their_import(tmp_path):
    path = write(
        tmp_path, "a.csv", "Ref,Keep,Narrative\nR1,yes,Ana Ruiz quit.\nR2,no,Rain fell here.\n"
    )
    assert read_labels(path, Columns(id="ref"), "keep") == {"R1": True, "R2": False}
    assert read_labels(path, Columns(id=""), "keep") == {"a.csv#1": True, "a.csv#2": False}


def test_a_lone_record_keeps_its_nested_fields(tmp_path):
    path = write(tmp_path, "key.jsonl", '{"id": "1", "roles": {"who": [{"text": "Ana"}]}}\n')
    fields = {"id": "1", "roles": {"who": [{"text": "Ana"}]}}
    assert list(read_records(path)) == [Record(fields, "key.jsonl, line 1")]
