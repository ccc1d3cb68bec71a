"""A project's table of events, and what its base extracts from a text."""

from datetime import date
from typing import Annotated, Any, Literal

import msgspec
from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from patternsmith.patterns.documents import Source as DocumentSource
from patternsmith.patterns.pattern import Data
from patternsmith.store.tables import MAX_ID
from patternsmith.web.parameters import PAGE_SIZE, Open, Paging, Project
from patternsmith.workflows.exports.downloads import Exporter
from patternsmith.workflows.reports.events import View, Words
from patternsmith.workflows.reports.reading import MAX_PASTED_CHARACTERS, read_pasted
from patternsmith.workflows.review.snapshot import snapshot_of

router = APIRouter(prefix="/api/projects/{project_id}", tags=["Events"])


class Pasted(Data):
    text: str = Field(description=f"Up to {MAX_PASTED_CHARACTERS:,} characters.")
    published: date | None = Field(default=None, description='"Tuesday" counts from this day.')
    title: Words = ""
    url: Words = ""
    publisher: Words = ""
    rows: Literal["events", "sentences"] = Field(
        default="events", description="`sentences` joins no mentions across sentences."
    )


class Span(BaseModel):
    start: int = Field(description="Offsets count characters of the document's text.")
    end: int


class Value(BaseModel):
    amount: float
    currency: str | None
    up_to: float | None = Field(description="The upper end of a range.")


class Filler(Span):
    role: str
    text: str
    confidence: float
    pattern: str
    value: Value | None
    inferred: bool = Field(description="The words at `found_at` are a pronoun or a short name.")
    found_at: Span | None


class Mention(BaseModel):
    sentence: str
    sentence_start: int
    pattern: str
    trigger: Span


class When(Span):
    value: str | None = Field(description="A day, a month or a year: 2017-03-07, 2017-03, 2017.")
    text: str


class Where(Span):
    name: str
    region: str | None
    country: str | None
    latitude: float | None
    longitude: float | None
    text: str


class Source(BaseModel):
    title: str | None
    published: date | None
    url: str | None
    publisher: str | None


class Event(BaseModel):
    predicate: str
    pattern: str
    confidence: float
    sentence: str
    sentence_start: int
    planned: bool
    alleged: bool
    fillers: list[Filler]
    mentions: list[Mention]
    when: When | None
    where: Where | None
    source: Source
    keywords: list[str] = Field(description="What the document is mostly about.")


class Extracted(Data):
    relevance: float
    events: list[Event]


class PageOfView(View):
    page: int = Field(default=1, ge=1, le=MAX_ID // PAGE_SIZE)


class Rows(Data):
    total: int = Field(description="The rows that pass the filters, on all pages.")
    rows: list[dict[str, Any]] = Field(description="As in the JSON Lines export.")


@router.get("/events")
def list_events(workspace: Open, project: Project, view: Annotated[PageOfView, Query()]) -> Rows:
    """The events or incidents of the whole corpus, with the analyst's corrections."""
    exporter, paging = Exporter.of(workspace, project, view), Paging(view.page)
    table = exporter.table()
    rows = view.select(table)
    shown = rows[paging.start : paging.end]
    return Rows(total=len(rows), rows=list(map(exporter.layout(table, shown).record, shown)))


@router.post("/extract")
def extract(workspace: Open, project: Project, pasted: Pasted) -> Extracted:
    """Apply the base as it now stands to one text. Nothing is stored."""
    source = DocumentSource(pasted.title, pasted.published, pasted.url, pasted.publisher)
    reading = read_pasted(snapshot_of(workspace, project), pasted.text)
    reading.document.source = source
    events = msgspec.to_builtins(reading.events(joined=pasted.rows == "events"))
    return Extracted(relevance=reading.relevance, events=events)
