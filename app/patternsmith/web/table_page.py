"""What the Events page shows of a view of the table, and the addresses of the views beside it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal
from urllib.parse import urlencode

from pydantic import Field

from patternsmith.extraction.corrections.checked import CheckedEvent
from patternsmith.extraction.incidents.incident import row_of
from patternsmith.project.cards import Example, Mark
from patternsmith.project.state import ProjectState
from patternsmith.store.tables import MAX_ID
from patternsmith.web.charts import Bars, bar_chart
from patternsmith.web.parameters import Paging
from patternsmith.workflows.exports.event_columns import in_text
from patternsmith.workflows.reports import overview
from patternsmith.workflows.reports.events import Order, View, Words, is_checked
from patternsmith.workflows.reports.table import Row, Table

ROWS_ON_A_PAGE = 50
# With more roles than this, those that no event fills get no column.
FEW_ROLES = 6
ROLES_IN_OVERVIEW = 2
WORDS_BEFORE_TRIGGER = 9


class PageView(View):
    rows: Literal["events", "incidents"] = "events"
    sort: Order = "-when"
    page: int = Field(default=1, ge=1, le=MAX_ID // ROWS_ON_A_PAGE)
    open: Words = ""
    """The id of the row whose evidence is shown."""

    def query(self, **changes: Any) -> str:
        """For the first page of a view that differs from this one in these ways."""
        changed = self.model_copy(update={"page": 1, "open": ""} | changes)
        return "?" + urlencode(changed.model_dump(exclude_defaults=True), doseq=True)

    def download_query(self, format_name: str) -> str:
        fields = self.model_dump(exclude_defaults=True, exclude={"page", "open"})
        return "?" + urlencode({"format": format_name, "sort": self.sort} | fields, doseq=True)

    @property
    def unfiltered(self) -> "PageView":
        return PageView(rows=self.rows, sort=self.sort, column=self.column, doubtful=self.doubtful)


class RowPaging(Paging):
    @property
    def start(self) -> int:
        return (self.page - 1) * ROWS_ON_A_PAGE

    @property
    def end(self) -> int:
        return self.page * ROWS_ON_A_PAGE


@dataclass
class TablePage:
    table: Table
    state: ProjectState
    view: PageView

    @cached_property
    def rows(self) -> list[Row]:
        return self.view.select(self.table)

    @cached_property
    def paging(self) -> RowPaging:
        """After rows were deleted, a page past the end gives way to the last."""
        return RowPaging(min(self.view.page, max(len(self.rows) - 1, 0) // ROWS_ON_A_PAGE + 1))

    @property
    def shown(self) -> list[Row]:
        return self.rows[self.paging.start : self.paging.end]

    @property
    def grouped(self) -> bool:
        return self.view.rows == "incidents" and not self.view.doubtful

    @property
    def document_count(self) -> int:
        return len({event.doc for row in self.rows for event in row.events})

    @property
    def checked_count(self) -> int:
        return sum(map(is_checked, self.rows))

    def row(self, row_id: str) -> Row | None:
        if self.grouped:
            return self.table.incident_of(row_id)
        event = self.table.event(row_id)
        return row_of(event) if event else None

    @cached_property
    def roles(self) -> list[str]:
        """The required ones first."""
        wanted = [r for r in self.state.definitions.roles if self.view.predicate in ("", r[0])]
        wanted.sort(key=lambda role: role[1] not in self.state.required.get(role[0], ()))
        roles = list(dict.fromkeys(role for _, role in wanted))
        if len(roles) <= FEW_ROLES:
            return roles
        events = self.table.doubtful if self.view.doubtful else self.table.events
        filled = {filler.role for event in events for filler in event.fillers}
        return [role for role in roles if role in filled]

    @cached_property
    def chart(self) -> Bars | None:
        timeline = overview.timeline_of(self.rows)
        return timeline and bar_chart(timeline)

    def commonest(self) -> Iterator[tuple[str, list[tuple[str, int, str]]]]:
        """Each list's title, and its entries with their counts and the queries for their rows."""
        query = self.view.query
        first = sorted(self.roles, key=lambda role: role != self.view.role)[:ROLES_IN_OVERVIEW]
        for role in first:
            if counts := overview.commonest_fillers(self.rows, role):
                yield role, [(name, n, query(role=role, filler=name)) for name, n in counts]
        if counts := overview.commonest_places(self.rows):
            yield "where", [(name, n, query(place=name)) for name, n in counts]


def marked_mentions(event: CheckedEvent) -> list[Example]:
    """Each sentence of its evidence, with the triggers and fillers that stand in it."""
    sentences = {event.sentence_start: event.sentence}
    sentences |= {mention.sentence_start: mention.sentence for mention in event.mentions}
    spans: list[tuple[int, int, str | None, str]]
    spans = [(mention.trigger.start, mention.trigger.end, None, "") for mention in event.mentions]
    for filler in event.fillers:
        places = {(filler.start, filler.end), *((s.start, s.end) for s in [filler.found_at] if s)}
        spans += [(start, end, filler.role, filler.text) for start, end in places]
    return [
        Example(
            doc=event.doc,
            start=first,
            text=text,
            marks=[
                Mark(slot=role, start=start - first, end=end - first, filler=filler)
                for start, end, role, filler in spans
                if first <= start and end <= first + len(text)
            ],
        )
        for first, text in sorted(sentences.items())
    ]


def excerpt(event: CheckedEvent) -> tuple[str, str, str]:
    """Its sentence before, at and after the trigger, cut so that the trigger is seen at once."""
    text, first = event.sentence, event.sentence_start
    triggers = [m.trigger for m in event.mentions if m.sentence_start == first]
    leading = [
        m.trigger for m in event.mentions if (m.sentence_start, m.pattern) == (first, event.pattern)
    ]
    if not triggers:
        return text[:300], "", ""
    trigger = (leading or triggers)[0]
    start, end = trigger.start - first, trigger.end - first
    before = text[:start].split(" ")
    cut = "… " if len(before) > WORDS_BEFORE_TRIGGER else ""
    return cut + " ".join(before[-WORDS_BEFORE_TRIGGER:]), text[start:end], text[end : end + 300]


HELPERS = {
    "excerpt": excerpt,
    "in_text": in_text,
    "marked_mentions": marked_mentions,
}
