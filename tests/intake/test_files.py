import gzip
import tracemalloc
import zipfile

import pytest

from intake.samples import (
    ROWS,
    archive,
    clean_read,
    pairs,
    parquet,
    read,
    table,
    tar,
    workbook,
    write,
)
from patternsmith.errors import UserError
from patternsmith.intake import limits
from patternsmith.intake.reading import estimate_size, read_documents

FILES = {
    "10.txt": "Ten.",
    "2.txt": "Two.",
    "may/a.txt.gz": gzip.compress(b"May."),
    "__MACOSX/._2.txt": b"\x00\x05",
    ".git/notes.txt": "Hidden.",
    "may/.DS_Store": b"\x00",
    "~$draft.docx": b"\x00",
}


def test_a_folder_and_its_archive_give_the_same_documents_in_order(tmp_path):
    for name, content in FILES.items():
        write(tmp_path / "news", name, content)
    expected = [("2.txt", "Two."), ("10.txt", "Ten."), ("may/a.txt", "May.")]
    assert clean_read(tmp_path / "news") == expected
    assert clean_read(write(tmp_path, "news.ZIP", archive(FILES))) == expected


def test_a_source_leads_through_nested_archives(tmp_path):
    inner = archive({"a.csv.gz": gzip.compress(table().encode())})
    documents, _ = read(write(tmp_path, "news.zip", archive({"may.zip": inner})))
    assert pairs(documents) == ROWS
    assert documents[0].source.origin == "news.zip/may.zip/a.csv.gz, line 2"


def test_a_damaged_member_leaves_the_others(tmp_path):
    data = archive({"a.txt": "Ana quit.", "b.txt": "Ben came."}, zipfile.ZIP_STORED)
    documents, [problem] = read(write(tmp_path, "n.zip", data.replace(b"Ana", b"Eve")))
    assert (pairs(documents), problem.source) == ([("b.txt", "Ben came.")], "n.zip/a.txt")


def test_a_gzip_that_is_cut_short_keeps_its_start(tmp_path):
    data = gzip.compress("".join(f'{{"text": "Story {n}."}}\n' for n in range(2000)).encode())
    documents, problems = read(write(tmp_path, "a.jsonl.gz", data[: len(data) // 2]))
    assert 500 < len(documents) < 2000
    assert "Cannot be unpacked in full" in problems[0].message


def test_links_do_not_loop_and_a_broken_one_is_reported(tmp_path):
    write(tmp_path, "a.txt", "Ana quit.")
    (tmp_path / "again").symlink_to(tmp_path)
    (tmp_path / "b.txt").symlink_to(tmp_path / "gone")
    documents, [problem] = read(tmp_path)
    assert (len(documents), problem.source) == (1, "b.txt")


def test_an_empty_folder_is_reported(tmp_path):
    _, [problem] = read(tmp_path)
    assert "no files" in problem.message


def test_a_missing_path_is_refused_before_anything_is_read(tmp_path):
    with pytest.raises(UserError, match=r"gone\.csv"):
        read_documents([write(tmp_path, "a.txt", "Ana quit."), tmp_path / "gone.csv"])


def nested(depth):
    return archive({"a.zip": nested(depth - 1)} if depth > 1 else {"a.txt": "Ana quit."})


def test_nesting_is_read_up_to_its_limit(tmp_path):
    assert len(clean_read(write(tmp_path, "a.zip", nested(limits.MAX_ARCHIVE_NESTING)))) == 1
    with pytest.raises(UserError, match="archives inside one another"):
        read(write(tmp_path, "a.zip", nested(limits.MAX_ARCHIVE_NESTING + 1)))


SWOLLEN = b" " * 100_000
PAST_A_LIMIT = {
    "a.zip": ("MAX_UNPACKED_BYTES", archive({"a.txt": SWOLLEN})),
    "many.zip": (
        "MAX_UNPACKED_BYTES",
        archive({f"{n}.gz": gzip.compress(b" " * 999) for n in range(99)}),
    ),
    "a.txt.gz": ("MAX_UNPACKED_BYTES", gzip.compress(SWOLLEN)),
    "a.docx": ("MAX_UNPACKED_BYTES", archive({"word/document.xml": SWOLLEN})),
    "a.xlsx": ("MAX_UNPACKED_BYTES", workbook(News=[("text",)] * 5000)),
    "many.tgz": ("MAX_UNPACKED_BYTES", tar({f"{n}.txt": "" for n in range(20)}, "gz")),
    "rows.parquet": ("MAX_UNPACKED_BYTES", parquet(text=[""] * 1000)),
    "repeats.parquet": ("MAX_UNPACKED_BYTES", parquet(text=["Ana quit. " * 1000] * 20)),
    "value.parquet": ("MAX_UNPACKED_BYTES", parquet(text=[SWOLLEN.decode()])),
    "a.mbox": ("MAX_MAIL_LINES", b"Subject: Out\n" + b"\n" * 60_000 + b"Ana quit."),
    "a.rtf": ("MAX_RTF_CHARACTERS", b"{\\rtf1 " + SWOLLEN + b"}"),
    "deep.rtf": ("MAX_NESTING", b"{\\rtf1 " + b"{" * 60_000),
    "deep.html": ("MAX_NESTING", b"<div>" * 60_000),
    "tags.html": ("MAX_TAGS", b"<p>" * 60_000),
    "blank.csv": ("MAX_BLANK_CHARACTERS", b"id,text\n" + b",\n" * 40_000),
    "blank.ris": ("MAX_BLANK_CHARACTERS", b"\n" * 60_000),
    "a.html": ("MAX_WHOLE_FILE_BYTES", SWOLLEN),
    "a.csv": ("MAX_LINE_CHARACTERS", SWOLLEN),
    "a.txt": ("MAX_DOCUMENT_CHARACTERS", SWOLLEN),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused_by_name(tmp_path, monkeypatch, name):
    limit, content = PAST_A_LIMIT[name]
    monkeypatch.setattr(limits, limit, 50_000)
    with pytest.raises(UserError, match=f"{name},? .*limit"):
        read(write(tmp_path, name, content))


@pytest.mark.parametrize("row", ["id,text\n", "7,\n", '" "," "\n'])
def test_a_file_of_little_but_useless_rows_is_refused(tmp_path, monkeypatch, row):
    monkeypatch.setattr(limits, "MAX_USELESS_ROWS", 100)
    with pytest.raises(UserError, match=r"a\.csv .*give no document"):
        read(write(tmp_path, "a.csv", "id,text\n" + row * 1000))


def test_an_overlong_id_is_reported(tmp_path):
    documents, [problem] = read(write(tmp_path, "a.csv", table() + "x" * 501 + ",Ana quit.\n"))
    assert pairs(documents) == ROWS
    assert "id is longer" in problem.message


@pytest.mark.parametrize(("name", "line"), [("a.csv", "1,{}\n"), ("a.jsonl", '{{"text": "{}"}}\n')])
def test_a_large_file_of_records_is_streamed(tmp_path, name, line):
    path = write(tmp_path, name, line.format("Ana Ruiz quit. " * 60) * 10_000)
    tracemalloc.start()
    try:
        assert estimate_size([path]) == 10_000
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < path.stat().st_size / 3


@pytest.mark.parametrize(
    ("name", "packing"),
    [("n.tar", ""), ("n.tar.gz", "gz"), ("n.TGZ", "gz"), ("n.tar.bz2", "bz2"), ("n.tar.xz", "xz")],
)
def test_a_tar_gives_what_its_folder_would(tmp_path, name, packing):
    expected = [("2.txt", "Two."), ("10.txt", "Ten."), ("may/a.txt", "May.")]
    assert clean_read(write(tmp_path, name, tar(FILES, packing))) == expected


def test_a_tar_that_is_cut_short_keeps_its_start(tmp_path):
    data = tar({"a.txt": "Ana quit.", "b.txt": "Ben came. " * 200})
    documents, problems = read(write(tmp_path, "n.tar", data[:2048]))
    assert pairs(documents) == [("a.txt", "Ana quit.")]
    assert "Cannot be unpacked in full" in problems[0].message
