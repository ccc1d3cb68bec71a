import datetime
import io
import json
import re

import pyarrow
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from intake.samples import (
    HEADER,
    ROWS,
    archive,
    clean_read,
    only,
    pairs,
    parquet,
    read,
    table,
    workbook,
    write,
)
from patternsmith.errors import UserError
from patternsmith.intake import text as text_module
from patternsmith.intake.documents import ChoiceError, Columns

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


def test_a_row_of_control_characters_loses_no_other(tmp_path):
    rows = [("1", "é" + "\x01\x02\x00\x1f" * 50), ("2", PROSE), ("3", OTHER)]
    assert clean_read(write(tmp_path, "a.csv", table([HEADER, *rows])))[1:] == rows[1:]


@pytest.mark.parametrize(
    "header",
    [
        ("Ref", "2023", "2024", "Narrative"),
        ("Ref", "2023-24", "2024-25", "Narrative"),
        ("id", "2023-01-31", "02/2023", "text"),
    ],
)
def test_years_in_a_header_are_names(tmp_path, header):
    content = table([header, ("R1", 1, 2, PROSE), ("R2", 3, 4, OTHER)])
    assert [text for _, text in clean_read(write(tmp_path, "a.csv", content))] == [PROSE, OTHER]


def test_a_column_of_years_makes_no_header(tmp_path):
    content = table([(2023, "Ana Ruiz quit"), (2024, OTHER), (2024, PROSE)])
    assert len(clean_read(write(tmp_path, "a.csv", content))) == 3


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    gaps=st.lists(st.lists(st.sampled_from(["", ",", " ", '"",""'])), min_size=3, max_size=3),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    block_bytes=st.integers(1, 9),
)
def test_empty_rows_count_as_lines_wherever_a_block_ends(
    tmp_path_factory, gaps, ending, block_bytes
):
    lines = [*gaps[0], "id,text", *gaps[1], "1,Zoë quit.", *gaps[2], "2,Ben came."]
    path = write(tmp_path_factory.getbasetemp(), "gaps.csv", ending.join(lines))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text_module, "_BLOCK_BYTES", block_bytes)
        documents, problems = read(path)
    assert (pairs(documents), problems) == ([("1", "Zoë quit."), ("2", "Ben came.")], [])
    assert documents[1].source.origin == f"gaps.csv, line {len(lines)}"


CELLS = {
    "<p>Norvex &amp; Co paid $40<sup>2</sup>.</p><p>Rain.</p>": "Norvex & Co paid $40.\n\nRain.",
    "Ana<br>quit <b>now</b>.\n\nBen came.": "Ana\nquit now.\n\nBen came.",
    "AT&amp;amp;T&#8217;s caf&eacute; shut.": "AT&T’s café shut.",
    "&lt;p&gt;Ana &amp;amp; Ben quit.&lt;/p&gt;": "Ana & Ben quit.",
    "<Norvex Corp> rose <i>fast</i> <NVX>.": "<Norvex Corp> rose fast <NVX>.",
    "Norvex &lt;NVX> and <A> rose;  a<b, R&D; x?a=1&copy=2": None,
}


@pytest.mark.parametrize("cell", CELLS)
def test_markup_in_a_cell_is_read_and_other_text_is_kept_exactly(tmp_path, cell):
    assert only(tmp_path, "a.csv", table([HEADER, (1, cell)])).text == (CELLS[cell] or cell)


def dated(*dates):
    return table([("Date", "text"), *((date, PROSE) for date in dates)])


def test_one_date_far_down_settles_the_order_of_its_column(tmp_path):
    documents, _ = read(write(tmp_path, "a.csv", dated(*["03/04/2020"] * 300, "25/04/2020")))
    assert documents[0].source.published == datetime.date(2020, 4, 3)


def test_dates_that_could_go_either_way_stop_the_reading_until_the_user_chooses(tmp_path):
    write(tmp_path, "a.csv", dated("03/04/2020", "05/06/2020"))
    with pytest.raises(ChoiceError, match=r'a\.csv: .*"Date", "03/04/2020" could be 3 April 2020'):
        read(tmp_path)
    for columns, day in [
        (Columns(date_order="mdy"), datetime.date(2020, 3, 4)),
        (Columns(date=""), None),
    ]:
        assert read(tmp_path, columns)[0][0].source.published == day


def test_a_bad_date_is_reported_and_loses_no_document(tmp_path):
    documents, [problem] = read(write(tmp_path, "a.csv", dated("2020-04-03", "", "2020-02-31")))
    assert [d.source.published for d in documents] == [datetime.date(2020, 4, 3), None, None]
    assert '"2020-02-31" in a.csv, line 4' in problem.message


def test_the_columns_of_a_source_can_be_chosen(tmp_path):
    rows = [("When", "Where", "Who", "text"), ("3 May 2020", "https://n.test/a", "N", PROSE)]
    chosen = Columns(id="Where", date="when", url="Where", publisher="Who")
    [document], _ = read(write(tmp_path, "a.csv", table(rows)), chosen)
    source = document.source
    assert (source.published, source.url, source.publisher) == (
        datetime.date(2020, 5, 3),
        "https://n.test/a",
        "N",
    )


def changed_workbook(change):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet("News")
        for number, row in enumerate([(*HEADER, "date"), *ROWS]):
            sheet.write_row(number, 0, row)
        change(book, sheet)
    return data.getvalue()


def test_a_hidden_sheet_stays_out_and_is_reported(tmp_path):
    def change(book, _):
        hidden = book.add_worksheet("Old")
        hidden.write_column(0, 0, ["text", PROSE])
        hidden.hide()

    documents, [problem] = read(write(tmp_path, "a.xlsx", changed_workbook(change)))
    assert (pairs(documents), problem.source) == (ROWS, "a.xlsx, sheet Old")
    assert "hidden" in problem.message


def test_a_far_cell_costs_no_grid_and_no_document(tmp_path):
    # A grid that reached the last cell would not fit in any memory.
    content = changed_workbook(
        lambda _, sheet: (sheet.write("XFD1048576", 1), sheet.write("Q2", 1))
    )
    documents, [problem] = read(write(tmp_path, "a.xlsx", content))
    assert (pairs(documents), problem.source) == (ROWS, "a.xlsx, sheet News, row 1048576")


def test_a_far_cell_of_an_ods_file_costs_no_document(tmp_path):
    def row(*texts, gap=""):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{gap}{''.join(map(cell.format, texts))}</table:table-row>"

    gap = '<table:table-cell table:number-columns-repeated="16000"/>'
    empty_rows = f'<table:table-row table:number-rows-repeated="1000000">{gap}</table:table-row>'
    rows = row(*HEADER) + row(1, PROSE) + empty_rows + row("x", gap=gap)
    content = archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f'<table:table table:name="News">{rows}</table:table>',
        }
    )
    assert pairs(read(write(tmp_path, "a.ods", content))[0]) == [("1", PROSE)]


@pytest.mark.parametrize("number", [-1e15, -1e300, 1e15, 1e300, 99_999_999, -5_000_000])
def test_a_date_cell_out_of_range_loses_no_document(tmp_path, capfd, number):
    def change(book, sheet):
        sheet.write_column("C2", [43_924, number], book.add_format({"num_format": "yyyy-mm-dd"}))

    documents, _ = read(write(tmp_path, "a.xlsx", changed_workbook(change)))
    assert pairs(documents) == ROWS
    assert [d.source.published for d in documents] == [datetime.date(2020, 4, 3), None, None]
    assert capfd.readouterr().err == ""


def test_parquet_gives_its_rows_with_times_and_nested_fields(tmp_path):
    content = parquet(
        id=[1, 2, 3],
        text=[text for _, text in ROWS],
        published=pyarrow.array([1_585_900_000 * 10**9 + 1] * 3, pyarrow.timestamp("ns", "UTC")),
        source=[{"name": "N"}] * 3,
    )
    documents, problems = read(write(tmp_path, "a.parquet", content))
    assert (pairs(documents), problems) == (ROWS, [])
    source = documents[0].source
    assert (source.published, source.publisher) == (datetime.date(2020, 4, 3), "N")


@pytest.mark.parametrize("name", ["a.ris", "a.txt"])
def test_ris_gives_each_abstract_with_its_reference(tmp_path, name):
    content = (
        "\ufeffTY  - NEWS\r\nT1  - Out\r\nAU  - Osei, B\r\nJF  - Harbour Post\r\n"
        "Y1  - 2020/04/03/\r\nUR  - https://n.test/a\r\nAB  - Ana Ruiz\r\nquit.\r\nER  - \r\n\r\n"
        "TY  - JOUR\r\nTI  - No abstract\r\nER  -\r\n"
        f"TY  - JOUR\r\nDO  - 10.1/x\r\nPY  - 2019\r\nDA  - May 7\r\nN2  - {OTHER}"
    )
    (first, last), [problem] = read(write(tmp_path, name, content))
    assert (first.text, first.source.title) == ("Ana Ruiz\nquit.", "Out")
    assert (first.source.publisher, first.source.url) == ("Harbour Post", "https://n.test/a")
    assert (first.source.published.day, last.source.published.day) == (3, 7)
    assert (last.id, last.text, problem.source) == ("10.1/x", OTHER, f"{name}, line 11")
