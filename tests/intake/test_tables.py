import datetime
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intake.samples import HEADER, ROWS, clean_read, pairs, read, table, workbook, write
from patternsmith.errors import UserError
from patternsmith.intake.documents import Columns

PROSE = "Ana Ruiz resigned from Norvex on Monday."
OTHER = "The board named Ben Osei in her place."

AS_PEOPLE_SAVE_IT = {
    "utf-16": table().encode("utf-16"),
    "byte-order mark": table().encode("utf-8-sig"),
    "windows-1252": table().encode("cp1252"),
    "two encodings": table([HEADER, ROWS[0]]).encode() + table(ROWS[1:]).encode("cp1252"),
    "semicolons": table(delimiter=";"),
    "tabs": table(delimiter="\t"),
    "pipes": table(delimiter="|"),
    "other names": table([("ID", "Body"), *ROWS], ";"),
    "unknown text name": table([("Doc ID", "Narrative"), *ROWS]),
    "title": "Articles, March 2024\n\n" + table(delimiter=";"),
    "padded title": table([("Export", ""), ("Title", "March"), HEADER, *ROWS]),
    "separator hint": "sep=;\n" + table(delimiter=";"),
    "empty rows": table([(), HEADER, ("", ""), ROWS[0], (), (" ",), *ROWS[1:], ("", "")]),
    "trailing separators": table([HEADER, *((*row, "") for row in ROWS)]),
    "repeated header": table([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "old mac line ends": table().replace("\r\n", "\r"),
    "spaces": re.sub(r"(?m)^(id|\d),", r"\1, ", table()),
    "ids with a point": table([HEADER, *((f"{id}.0", text) for id, text in ROWS)]),
}


@pytest.mark.parametrize("variant", AS_PEOPLE_SAVE_IT)
def test_a_table_as_people_save_it_reads_like_a_clean_one(tmp_path, variant):
    assert clean_read(write(tmp_path, "A.CSV", AS_PEOPLE_SAVE_IT[variant])) == ROWS


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    texts=st.lists(st.text("ab é😀,;|\t\"'\r\n").filter(str.strip), min_size=1, max_size=4),
    delimiter=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_text_comes_back_exactly(tmp_path_factory, texts, delimiter, encoding):
    rows = [(str(number), text) for number, text in enumerate(texts)]
    content = table([HEADER, *rows], delimiter).encode(encoding)
    assert clean_read(write(tmp_path_factory.getbasetemp(), "any.csv", content)) == rows


def test_a_long_cell_and_a_nul_keep_their_length(tmp_path):
    path = write(tmp_path, "a.csv", f"id,text\n1,{'word ' * 28_000}\n2,Ana\x00Ruiz\n")
    assert clean_read(path) == [("1", "word " * 28_000), ("2", "Ana\ufffdRuiz")]


def test_other_columns_are_metadata_and_the_title_stays_apart(tmp_path):
    path = write(tmp_path, "a.csv", table([("Headline", "text", "desk"), ("Out", PROSE, "city")]))
    [document], _ = read(path)
    assert (document.source.title, document.text, document.source.columns) == (
        "Out",
        PROSE,
        {"desk": "city"},
    )
    assert (document.id, document.source.origin) == ("a.csv#1", "a.csv, line 2")


def test_made_up_ids_ignore_titles_and_blank_lines(tmp_path):
    path = write(tmp_path, "a.csv", f"My export\n\ndate,text\n\nMay,{PROSE}\n\nJune,{OTHER}\n")
    assert clean_read(path) == [("a.csv#1", PROSE), ("a.csv#2", OTHER)]


@pytest.mark.parametrize(
    "content",
    [
        "7,{quoted}\n8,{other}\n",
        "{plain}\n{other}\n",
        "text\n{plain}\n{other}\n",
        "text\n{quoted}\n{other}\n",
    ],
)
def test_tables_with_no_header_or_one_column_lose_nothing(tmp_path, content):
    text = ROWS[0][1]
    path = write(tmp_path, "a.csv", content.format(plain=text, quoted=f'"{text}"', other=OTHER))
    assert [text for _, text in clean_read(path)] == [text, OTHER]


def test_quotes_in_unquoted_tsv_are_text(tmp_path):
    rows = [("1", '"No," she said.'), ("2", '"It opens here'), ("3", 'and closes here"')]
    content = "".join(f"{id}\t{text}\n" for id, text in [HEADER, *rows])
    assert clean_read(write(tmp_path, "a.tsv", content)) == rows


def test_broken_rows_are_named_by_line_and_the_rest_is_kept(tmp_path):
    content = f'id,text\n1,"Two\nlines."\n2,"Never closed\n3,{PROSE}\n4,\n5,One, two\n6,{OTHER}\n'
    documents, problems = read(write(tmp_path, "a.csv", content))
    assert [document.id for document in documents] == ["1", "3", "6"]
    assert [problem.source for problem in problems] == [f"a.csv, line {n}" for n in (4, 6, 7)]
    for problem, cause in zip(problems, ["not closed", "empty", "3 cells"], strict=True):
        assert cause in problem.message


@pytest.mark.parametrize("header", [("summary", "notes"), ("text", "body"), ("text", "text")])
def test_a_doubtful_text_column_is_refused_with_the_columns(tmp_path, header):
    path = write(tmp_path, "a.csv", table([header, (PROSE, OTHER)]))
    with pytest.raises(UserError, match=f'a.csv: .*"{header[0]}", "{header[1]}'):
        read(path)
    assert clean_read(path, Columns(text=header[0].upper())) == [("a.csv#1", PROSE)]


def test_a_doubtful_table_in_a_folder_does_not_stop_the_rest(tmp_path):
    write(tmp_path, "a.csv", table([("summary", "notes"), (PROSE, OTHER)]))
    write(tmp_path, "b.txt", PROSE)
    documents, [problem] = read(tmp_path)
    assert pairs(documents) == [("b.txt", PROSE)]
    assert '"summary", "notes"' in problem.message


def test_a_column_of_numbers_is_not_the_text_whatever_its_name(tmp_path):
    path = write(tmp_path, "a.csv", table([("article", "report"), ("12", PROSE)]))
    assert clean_read(path) == [("a.csv#1", PROSE)]


def test_chosen_columns_must_exist_and_may_be_none(tmp_path):
    path = write(tmp_path, "a.csv", table())
    with pytest.raises(UserError, match=r'no column "key".*"id", "text"'):
        read(path, Columns(id="key"))
    assert clean_read(path, Columns(id=""))[0] == ("a.csv#1", ROWS[0][1])


def test_a_workbook_gives_whole_ids_and_plain_metadata(tmp_path):
    rows = [("Export",), (), ("id", "text", "day"), (7, PROSE, datetime.date(2024, 3, 1))]
    [document], _ = read(write(tmp_path, "a.xlsx", workbook(News=rows)))
    assert (document.id, document.source.origin) == ("7", "a.xlsx, sheet News, row 4")
    assert json.dumps(document.source.columns) == '{"day": "2024-03-01"}'


def test_every_sheet_is_read_but_a_cover_is_only_reported(tmp_path):
    content = workbook(
        Cover=[("Exported from the archive on Monday.",)],
        May=[HEADER, ROWS[0]],
        Blank=[],
        June=[HEADER, *ROWS[1:]],
    )
    documents, problems = read(write(tmp_path, "a.xlsx", content))
    assert pairs(documents) == ROWS
    assert [problem.source for problem in problems] == ["a.xlsx, sheet Cover"]
