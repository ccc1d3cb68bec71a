"""A view of a project's table: which rows, in which order, with which other columns."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, StringConstraints

from patternsmith.extraction.incidents.circumstances import Days, days_of
from patternsmith.extraction.incidents.fillers import name_of
from patternsmith.extraction.incidents.incident import row_of
from patternsmith.intake.text import storable
from patternsmith.language.values.gazetteer import places_named
from patternsmith.language.values.places import Level, name_key
from patternsmith.patterns.values import Where
from patternsmith.store.search.query import Query
from patternsmith.workflows.reports.table import Row, Table

ROLE_SORT = "role:"
_ACCENTS = re.compile("[\u0300-\u036f]")

Words = Annotated[str, StringConstraints(max_length=2000), AfterValidator(storable)]
Day = Annotated[date | None, BeforeValidator(lambda typed: typed or None)]
Status = Literal["", "stated", "planned", "alleged"]
Order = Annotated[
    Words, StringConstraints(pattern=r"^(-?(when|where|event|source|confidence|role:.+))?$")
]


class View(BaseModel):
    """The fields are the parameters of the page, of its downloads and of the API."""

    rows: Literal["events", "incidents", "sentences"] = "events"
    q: Words = Field(default="", description="Words that a row's fillers or sentences must hold.")
    predicate: Words = ""
    role: Words = Field(default="", description="A role that must be filled.")
    filler: Words = Field(default="", description="A filler's exact words, in `role` if given.")
    pattern: Words = Field(default="", description="The key of a pattern that found the row.")
    event: Words = Field(default="", description="The id of an event that the row holds.")
    since: Day = Field(default=None, description="A row with no date goes by its publication.")
    until: Day = None
    place: Words = Field(default="", description="A town, region or country.")
    least: int = Field(default=0, ge=0, le=100, description="The least confidence, in percent.")
    status: Status = Field(default="", description="`stated` is neither planned nor alleged.")
    checked: Literal["", "yes", "no"] = ""
    doubtful: bool = Field(default=False, description="The rows that a cut-off hides, instead.")
    cut: bool = Field(default=False, description="Only rows that lost a filler to the cut-off.")
    sort: Order = Field(default="", description="A minus in front reverses it.")
    column: list[Words] = Field(default=[], max_length=100, description="The documents' own.")

    def select(self, table: Table) -> list[Row]:
        """An event comes as an incident of one. Rows with nothing to sort by come last."""
        if self.rows == "incidents" and not self.doubtful:
            rows = table.incidents
        else:
            rows = list(map(row_of, table.doubtful if self.doubtful else table.events))
        if self.cut:
            rows = [row for row in rows if any(event.id in table.left_out for event in row.events)]
        for passes in self._tests():
            rows = list(filter(passes, rows))
        if not self.sort:
            return rows
        keyed = [(_sort_key(row, self.sort.removeprefix("-")), row) for row in rows]
        known = [pair for pair in keyed if pair[0] is not None]
        known.sort(key=lambda pair: pair[0], reverse=self.sort.startswith("-"))
        return [row for _, row in known] + [row for key, row in keyed if key is None]

    @property
    def is_filtered(self) -> bool:
        return self.cut or next(self._tests(), None) is not None

    def _tests(self) -> Iterator[Callable[[Row], object]]:
        """Those that are set, the quickest first."""
        wanted: dict[str, Callable[[Row], object]] = {
            "predicate": lambda row: row.predicate == self.predicate,
            "event": lambda row: any(event.id == self.event for event in row.events),
            "least": lambda row: round(100 * row.confidence) >= self.least,
            "status": lambda row: self.status in statuses_of(row),
            "checked": lambda row: is_checked(row) == (self.checked == "yes"),
            "role": lambda row: any(filler.role == self.role for filler in row.fillers),
            "filler": self._has_filler,
            "pattern": lambda row: self.pattern in patterns_of(row),
            "since": lambda row: (days := days_for(row)) and date.fromordinal(days[0]) >= first,
            "until": lambda row: (days := days_for(row)) and date.fromordinal(days[1]) <= last,
            "place": _lies_in(self.place),
            "q": _holds_words(self.q),
        }
        first, last = self.since or date.min, self.until or date.max
        return (test for name, test in wanted.items() if getattr(self, name))

    def _has_filler(self, row: Row) -> bool:
        names = (name_of(filler) for filler in row.fillers if self.role in ("", filler.role))
        return self.filler.casefold() in map(str.casefold, names)


def statuses_of(row: Row) -> list[Status]:
    marked: dict[Status, bool] = {"planned": row.planned, "alleged": row.alleged}
    return [status for status, holds in marked.items() if holds] or ["stated"]


def is_checked(row: Row) -> bool:
    return any(event.checked for event in row.events)


def patterns_of(row: Row) -> set[str]:
    found = {mention.pattern for event in row.events for mention in event.mentions}
    return found | {filler.pattern for event in row.events for filler in event.fillers}


def days_for(row: Row) -> Days | None:
    """When it took place or, failing that, when it was first reported."""
    if row.when and row.when.value:
        return days_of(row.when.value)
    published = row.events[0].source.published
    return Days.of(published) if published else None


def place_in_full(where: Where) -> str:
    return ", ".join(dict.fromkeys(filter(None, (where.name, where.region, where.country))))


def _lies_in(typed: str) -> Callable[[Row], bool]:
    """ "Paris, Texas" asks for both. A country can be given by its name or its code."""
    parts = [
        {
            name_key(part),
            *(p.country.lower() for p in places_named(part) if p.level == Level.COUNTRY),
        }
        for part in typed.split(",")
        if part.strip()
    ]
    known: dict[tuple[str | None, ...], bool] = {}

    def lies_in(row: Row) -> bool:
        names = (row.where.name, row.where.region, row.where.country) if row.where else ()
        if names not in known:
            own = set(map(name_key, filter(None, names)))
            known[names] = not any(map(own.isdisjoint, parts))
        return known[names]

    return lies_in


def _holds_words(query: str) -> Callable[[Row], bool]:
    words = Query(query)

    def holds(row: Row) -> bool:
        texts = [row.where.name] if row.where else []
        for event in row.events:
            texts += map(name_of, event.fillers)
            texts += [event.source.publisher or "", event.sentence]
            texts += [
                m.sentence for m in event.mentions if m.sentence_start != event.sentence_start
            ]
        return words.is_in(" ".join(texts))

    return holds


def _without_accents(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold()))


def _sort_key(row: Row, column: str) -> Any:
    if column.startswith(ROLE_SORT):
        role = column.removeprefix(ROLE_SORT)
        filler = next((filler for filler in row.fillers if filler.role == role), None)
        amount = filler.value.amount if filler and filler.value else float("-inf")
        return filler and (amount, _without_accents(name_of(filler)))
    source = row.events[0].source
    keys: dict[str, Callable[[], Any]] = {
        "when": lambda: days_for(row),
        "where": lambda: row.where and _without_accents(row.where.name),
        "event": lambda: row.predicate,
        "source": lambda: (len(row.sources), (source.publisher or source.title or "").casefold()),
        "confidence": lambda: row.confidence,
    }
    return keys[column]()
