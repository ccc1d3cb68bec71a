"""Correct a project's events through its API, and read its table from every export."""

import csv
import io
import json

from python_calamine import CalamineWorkbook

from support import news

TEXTS = {story["id"]: story["text"] for story in news.stories()}


def at(doc, words, role=None):
    start = TEXTS[doc].index(words)
    return {"start": start, "end": start + len(words)} | ({"role": role} if role else {})


class Api:
    def __init__(self, client, project_id=1):
        self.client, self.address = client, f"/api/projects/{project_id}"

    def get(self, path, **query):
        reply = self.client.get(self.address + path, params=query)
        assert reply.status_code == 200, reply.text
        return reply

    def post(self, path, status=201, **body):
        reply = self.client.post(self.address + path, json=body)
        assert reply.status_code == status, reply.text
        return reply.json() if reply.content else None

    def events(self, doc):
        return self.get("/corrections", doc=doc).json()["events"]

    def correct(self, doc, status=201, **body):
        """Rule on the document's first event."""
        body = {"doc": doc, "event": body.get("event") or self.events(doc)[0]["id"]} | body
        return self.post("/corrections", status, **body)

    def exported(self, format_name="events", **query):
        return self.get("/export", format=format_name, **query)

    def records(self, doc):
        lines = map(json.loads, self.exported().text.splitlines())
        return [record for record in lines if record["doc"] == doc]

    def rows(self, doc):
        """The document's rows as `checked`, organization, person and post, if all exports agree."""
        roles = ("organization", "person", "post")

        def from_record(record):
            names = (
                "; ".join(f["name"] for f in record["fillers"] if f["role"] == r) for r in roles
            )
            return record["checked"] or "no", *names

        def from_cells(rows):
            own = (row for row in rows if row["doc"] == doc)
            return [tuple(row[name] or "" for name in ("checked", *roles)) for row in own]

        workbook = CalamineWorkbook.from_filelike(io.BytesIO(self.exported("events-xlsx").content))
        header, *cells = workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()
        text = self.exported("events-csv").content.decode("utf-8-sig")
        features = self.exported("events-geojson").json()["features"]
        listed = self.get("/events").json()["rows"]
        rows = list(map(from_record, self.records(doc)))
        assert rows == [from_record(record) for record in listed if record["doc"] == doc]
        assert rows == from_cells(csv.DictReader(io.StringIO(text)))
        assert rows == from_cells(dict(zip(header, row, strict=True)) for row in cells)
        assert rows == from_cells(feature["properties"] for feature in features)
        return rows
