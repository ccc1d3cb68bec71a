import csv
import io
import json

from python_calamine import CalamineWorkbook

from patternsmith.patterns.pattern import Mapping, Pattern
from patternsmith.project.log import PatternDecided
from patternsmith.workflows.exports.spreadsheets import as_csv, as_xlsx
from patternsmith.workflows.projects.lifecycle import record
from patternsmith.workflows.review.stepping import run_unattended
from support import news


def csv_rows(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def xlsx_rows(data):
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()


def test_the_formats_agree_and_can_leave_out_automatic_patterns(client, workspace, project):
    def file(name, **options):
        return client.get("/projects/1/export", params={"format": name, **options}).content

    seeded = file("events").splitlines()
    list(run_unattended(workspace, 1, "ana", 4))
    events = [json.loads(line) for line in file("events").splitlines()]
    assert len(events) > len(seeded) == len(file("events", reviewed_only=True).splitlines())
    for header, *rows in (csv_rows(file("events-csv")), xlsx_rows(file("events-xlsx"))):
        assert [row[header.index("sentence")] for row in rows] == [e["sentence"] for e in events]
    assert len(csv_rows(file("patterns-csv"))) == 1 + 6
    assert len(csv_rows(file("patterns-csv", reviewed_only=True))) == 1 + 2
    relevance = csv_rows(file("relevance-csv"))
    assert (len(relevance), relevance[1][-1], relevance[2][-1]) == (1 + news.DOCUMENTS, "yes", "no")


def test_text_that_looks_like_a_formula_stays_text():
    row = ["=1+1", " @SUM(A1)", "é, 🎉\nmore", -0.5]
    assert xlsx_rows(as_xlsx([row])) == [row]
    assert csv_rows(b"".join(as_csv([row]))) == [["'=1+1", "' @SUM(A1)", "é, 🎉\nmore", "-0.5"]]


def test_exports_keep_a_patterns_kind_and_all_its_events(client, workspace, project):
    replaces = Pattern(verb="succeed", slots={"subj": "C-Person"})
    also = {"leave_job": {"obj": "person"}}
    mapping = Mapping(predicate="start_job", roles={"subj": "person"}, also=also, kind="detail")
    record(
        workspace,
        project,
        [PatternDecided(pattern=replaces, verdict="accept", mapping=mapping)],
        "ana",
    )
    sheet = client.get("/projects/1/export?format=patterns-csv")
    assert "subj: person of start_job; obj: person of leave_job" in sheet.text
    exported = client.get("/projects/1/export?format=spacy").json()["patterns"]
    [own] = (pattern for pattern in exported if pattern["key"] == replaces.key)
    assert (own["also"], own["kind"]) == (also, "detail")
    assert "obj" in {node["RIGHT_ID"] for variant in own["variants"] for node in variant}
