import json

import pytest

from intake.samples import ROWS, clean_read, read, write
from patternsmith.intake import limits

RECORDS = [{"id": float(id), "text": text} for id, text in ROWS]
LINES = [json.dumps(record, ensure_ascii=False) for record in RECORDS]

SHAPES = {
    "lines": "\n".join(LINES),
    "blank lines and comments": "// export\r\n" + "\r\n\r\n".join(LINES) + "\r\n \r\n",
    "utf-16 lines": "\n".join(LINES).encode("utf-16"),
    "array": json.dumps(RECORDS),
    "indented array": json.dumps(RECORDS, indent=2),
    "fenced array": f"```json\n{json.dumps(RECORDS, indent=2)}\n```\n",
    "objects in a row": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "wrapper": json.dumps({"status": "ok", "response": {"articles": RECORDS}}, indent=1),
    "texts by id": json.dumps(dict(ROWS)),
    "records by id": json.dumps({id: {"body": text} for id, text in ROWS}),
    "columns": json.dumps({key: dict(enumerate(r[key] for r in RECORDS)) for key in RECORDS[0]}),
    "nested text": json.dumps([{"id": id, "fields": {"body": text}} for id, text in ROWS]),
}


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_usual_shape_gives_the_same_documents(tmp_path, shape, name):
    assert clean_read(write(tmp_path, name, SHAPES[shape])) == ROWS


def test_a_lone_object_is_one_document_and_may_list_its_paragraphs(tmp_path):
    record = {"id": "a", "text": ["Ana quit.", "Ben came."], "tags": [{"name": "jobs"}]}
    assert clean_read(write(tmp_path, "a.json", json.dumps(record))) == [
        ("a", "Ana quit.\n\nBen came.")
    ]


def test_every_field_can_be_stored(tmp_path):
    line = r'{"id":"a\u0000","title":"\udc00","text":"A\ud800B\u0000C","k\u0000":["\ud800",NaN]}'
    [document], _ = read(write(tmp_path, "a.jsonl", line))
    assert (document.id, document.source.title, document.text) == (
        "a\ufffd",
        "\ufffd",
        "A\ufffdB\ufffdC",
    )
    assert document.source.columns == {"k\ufffd": ["\ufffd", None]}


def test_broken_lines_are_named_and_the_rest_is_kept(tmp_path):
    broken = ['{"id": 8, "text": "cut', "12", '{"id": 9}', '{"text": null}', '{"text": 5}']
    lines = [broken[0], *LINES[:2], *broken[1:], '{"a":' * 100_000, LINES[2]]
    documents, problems = read(write(tmp_path, "a.jsonl", "\n".join(lines)))
    assert [document.id for document in documents] == ["1", "2", "3"]
    assert [p.source for p in problems] == [f"a.jsonl, line {n}" for n in (1, 4, 5, 6, 7, 8)]


def test_an_indented_array_is_read_past_a_broken_record(tmp_path):
    content = json.dumps(RECORDS, indent=2).replace("2.0,", "2.0")
    documents, [problem] = read(write(tmp_path, "a.json", content))
    assert [document.id for document in documents] == ["1", "3"]
    assert problem.source == "a.json, line 8"


@pytest.mark.parametrize(("cut", "kept"), [(1, 3), (10, 2)])
def test_an_array_that_is_cut_short_keeps_its_start_and_says_so(tmp_path, cut, kept):
    documents, problems = read(write(tmp_path, "a.json", json.dumps(RECORDS)[:-cut]))
    assert (len(documents), len(problems)) == (kept, 1)


def test_an_array_on_one_line_is_not_held_to_the_line_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINE_CHARACTERS", 100)
    assert clean_read(write(tmp_path, "a.json", json.dumps(RECORDS))) == ROWS
