"""The table of events: its page, its downloads and the API."""

import csv
import io
import json
from datetime import datetime

import geojson
import openpyxl
import pytest

from patternsmith.workflows.imports.importing import import_now
from patternsmith.workflows.projects.lifecycle import give_labels
from patternsmith.workflows.reports.table import table_of
from patternsmith.workflows.review.stepping import settle
from support import news
from support.arrests import record, start_arrests
from support.pages import HTMX, link, texts, words
from support.reviewing import decide

HERE = "/projects/1"
SUSPECTS = "//td[contains(@class, 'first-role')]"
LOPEZ, BRANDT, OKAFOR = "Maria Lopez", "David Brandt (inferred)", "Susan Okafor"


@pytest.fixture
def arrests(workspace, tmp_path):
    return start_arrests(workspace, tmp_path)


def csv_rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def json_lines(response):
    return [json.loads(line) for line in response.content.splitlines()]


def test_a_row_has_its_roles_date_place_source_and_marks(client, arrests):
    page = client.get(f"{HERE}/events")
    assert texts(page, "//*[@id='counts']") == ["4 events in 4 of 5 documents."]
    assert texts(page, SUSPECTS) == [OKAFOR, BRANDT, LOPEZ, LOPEZ]
    cells = texts(page, "//tbody[3]//td")
    assert cells[1:6] == ["7 Mar 2017", LOPEZ, "fraud", "–", "Chicago US"]
    assert cells[7:] == ["Wire", "unscored"]
    assert texts(page, "//tbody[1]//*[contains(@class, 'tag')]") == ["planned"]
    assert texts(page, "//section[@aria-label='Overview']/div[1]//li")[0] == "Maria Lopez 2"


def test_every_filter_and_order_gives_the_same_rows_on_the_page_and_in_its_downloads(
    client, arrests
):
    views = {
        "q=arresting+CHICAGO": [LOPEZ],
        "role=offence": [OKAFOR, LOPEZ],
        "role=suspect&filler=david+brandt": [BRANDT],
        "since=2017-03-08&until=2017-03-31": [BRANDT],
        "since=&until=2017-03-07": [LOPEZ, LOPEZ],
        "place=colorado": [BRANDT],
        "place=United+States&sort=where": [LOPEZ, BRANDT],
        "status=planned": [OKAFOR],
        "status=stated&checked=no&least=90&sort=when": [LOPEZ, LOPEZ, BRANDT],
        "sort=-role:suspect": [OKAFOR, LOPEZ, LOPEZ, BRANDT],
        "rows=incidents&sort=-source": [LOPEZ, BRANDT, OKAFOR],
        "checked=yes": [],
    }
    for query, suspects in views.items():
        page = client.get(f"{HERE}/events?{query}")
        assert texts(page, SUSPECTS) == suspects, query
        names = [name.removesuffix(" (inferred)") for name in suspects]
        assert [row["suspect"] for row in csv_rows(client.get(link(page, "CSV")))] == names
        for name in ("JSON Lines", "GeoJSON", "Excel"):
            assert link(page, name).params.remove("format") == link(page, "CSV").params.remove(
                "format"
            )
    by_place = client.get(link(client.get(f"{HERE}/events?role=offence"), "Where"))
    assert texts(by_place, SUSPECTS) == [LOPEZ, OKAFOR]


def test_a_sheet_has_typed_cells_and_marks_what_is_not_stated(client, arrests):
    file = client.get(f"{HERE}/export?format=events-xlsx&column=desk").content
    sheet = openpyxl.load_workbook(io.BytesIO(file)).active
    assert sheet.freeze_panes == "A2" and sheet.auto_filter.ref
    header, *cells = sheet.iter_rows()
    first, second, brandt, okafor = (
        {h.value: c for h, c in zip(header, row, strict=True)} for row in cells
    )
    assert (first["when"].value, first["published"].value) == (
        datetime(2017, 3, 7),
        datetime(2017, 3, 8),
    )
    assert [second[name].value for name in ("bail amount", "bail currency")] == [5000, "USD"]
    assert (first["title"].value, first["title"].data_type) == ("=lopez-1", "s")
    assert (first["url"].value, first["desk"].value) == (
        "https://news.example/lopez-1",
        "desk lopez-1",
    )
    assert first["incident"].value == second["incident"].value != brandt["incident"].value
    assert (brandt["inferred"].value, brandt["suspect"].font.i) == ("David Brandt", True)
    assert (okafor["planned"].value, first["planned"].value) == ("yes", "no")
    assert "desk" in words(client.get(f"{HERE}/export?format=events-csv&column=dask"))


def test_geojson_has_every_row_and_a_point_where_one_is_known(client, arrests):
    collection = geojson.loads(client.get(f"{HERE}/export?format=events-geojson").text)
    assert collection.is_valid and len(collection.features) == 4
    chicago, unplaced = collection.features[0], collection.features[-1]
    assert chicago.geometry.coordinates == pytest.approx([-87.65, 41.85], abs=0.1)
    assert (chicago.properties["when"], unplaced.geometry) == ("2017-03-07", None)


def test_an_incident_lists_its_sources_in_the_page_the_files_and_the_api(client, arrests):
    query = "rows=incidents&q=lopez&column=desk"
    [incident] = json_lines(client.get(f"{HERE}/export?format=events&{query}"))
    assert client.get(f"/api{HERE}/events?{query}").json() == {"total": 1, "rows": [incident]}
    assert [(f["text"], f["doc"]) for f in incident["fillers"][1:]] == [
        ("fraud", "lopez-1"),
        ("$5,000", "lopez-2"),
    ]
    assert [source["columns"]["desk"] for source in incident["sources"]] == [
        "desk lopez-1",
        "desk lopez-2",
    ]
    [row] = csv_rows(client.get(f"{HERE}/export?format=events-csv&{query}"))
    assert (row["doc"], row["sources"], row["where"]) == ("lopez-1; lopez-2", "2", "Chicago")
    opened = client.get(f"{HERE}/events?{query}&open={incident['id']}")
    assert texts(opened, "//article/header/a") == ["=lopez-1", "=lopez-2"]
    assert texts(opened, "//td[@class='other']") == ["desk lopez-1"]


def test_the_api_takes_a_date_of_publication_and_can_keep_sentences_apart(client, arrests):
    text = "Tom Lee was arrested on Tuesday. Police arrested him for fraud."
    pasted = {"text": text, "published": "2020-01-01", "publisher": "Wire"}
    [event] = client.post(f"/api{HERE}/extract", json=pasted).json()["events"]
    assert (event["when"]["value"], event["source"]["publisher"]) == ("2019-12-31", "Wire")
    apart = client.post(f"/api{HERE}/extract", json={"text": text, "rows": "sentences"}).json()
    assert [len(event["mentions"]) for event in apart["events"]] == [1, 1]
    assert apart["events"][0]["when"]["value"] is None


def test_a_label_holds_in_every_export(client, workspace, arrests):
    give_labels(workspace, arrests, {"brandt": False, "weather": True}, "ana")
    rows = {row["doc"]: row for row in csv_rows(client.get(f"{HERE}/export?format=relevance-csv"))}
    assert [*rows["brandt"].values()][2:] == ["0.0", "no"]
    assert [*rows["weather"].values()][2:] == ["1.0", "yes"]
    for name in ("events", "events-csv", "events-geojson", "events&rows=sentences"):
        file = client.get(f"{HERE}/export?format={name}").text
        assert "Lopez" in file and "Brandt" not in file


def test_pages_and_downloads_count_the_same_with_documents_that_came_later(
    client, workspace, project, tmp_path, monkeypatch
):
    monkeypatch.setattr("patternsmith.web.table_page.ROWS_ON_A_PAGE", 7)
    _, before = settle(workspace, project.id)
    card = decide(workspace, project)
    _, step = settle(workspace, project.id)
    assert step.covered_documents == before.covered_documents + card.new_documents
    assert f"match {step.covered_documents} of 160" in words(client.get(f"{HERE}/progress"))

    later = news.write_records(tmp_path / "later.jsonl", news.stories(40, news.DOCUMENTS))
    import_now(workspace, "news", [later])
    events = json_lines(client.get(f"{HERE}/export?format=events"))
    incidents = json_lines(client.get(f"{HERE}/export?format=events&rows=incidents"))
    documents = {event["doc"] for event in events}
    assert "story-160" in documents
    page, listed = client.get(f"{HERE}/events"), 0
    assert f"{len(events)} events in {len(documents)} of 200 documents" in words(page)
    while True:
        listed += len(texts(page, "//tbody"))
        if not texts(page, "//a[@rel='next']"):
            break
        page = client.get(link(page, "Next"))
    assert listed == len(events) == client.get(f"/api{HERE}/events").json()["total"]

    progress = client.get(f"{HERE}/progress")
    relevance = csv_rows(client.get(f"{HERE}/export?format=relevance-csv"))
    relevant = sum(row["relevant"] == "yes" for row in relevance)
    sentence = (
        f"of {len(relevance)} documents; {relevant} look relevant. The table has {len(events)} "
        f"events in {len(documents)} documents, which make {len(incidents)} incidents"
    )
    assert sentence in words(progress)
    for number, role in enumerate(texts(progress, "//tbody/tr/th"), 1):
        counts = texts(progress, f"//tbody/tr[{number}]/td")[1:3]
        lead = texts(client.get(link(progress, role)), "//*[@id='counts']")[0].split()
        assert [lead[0], lead[5]] == counts


def test_a_browser_gets_the_earlier_table_while_the_new_one_is_extracted(
    client, workspace, arrests, tmp_path, monkeypatch
):
    table_of(workspace, arrests)
    later = record("lee", "2017-05-01", "Police arrested Tom Lee.")
    import_now(workspace, "arrests", [news.write_records(tmp_path / "later.jsonl", [later])])
    monkeypatch.setattr("patternsmith.web.project_pages.PATIENCE_SECONDS", 0)
    earlier = words(client.get(f"{HERE}/events", headers={"Accept": "text/html"}))
    assert "4 events" in earlier and "The new one is being worked out" in earlier
    renewed = words(client.get(f"{HERE}/events?", headers=HTMX))
    assert "5 events" in renewed and "being worked out" not in renewed


def test_a_base_can_leave_out_its_sentences_and_reviewers(client, workspace, project):
    decide(workspace, project, by="reviewer-ana")
    [accepted] = filter(
        None, (p.get("accepted") for p in client.get(f"{HERE}/export").json()["patterns"])
    )
    for name in ("base", "patterns-csv"):
        assert "reviewer-ana" in client.get(f"{HERE}/export?format={name}").text
        bare = client.get(f"{HERE}/export?format={name}&anonymous=true").text
        assert "reviewer-ana" not in bare and accepted["examples"][0]["text"] not in bare
    patterns = csv_rows(client.get(f"{HERE}/export?format=patterns-csv"))
    assert {row["mean relevance"] for row in patterns if row["origin"] == "seed"} == {""}
