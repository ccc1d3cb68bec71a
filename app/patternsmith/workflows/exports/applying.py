"""Run a pattern base over new text, with no database."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from datetime import date
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple

from patternsmith.errors import UserError
from patternsmith.extraction.events import Event
from patternsmith.extraction.extractor import Extractor, Reading
from patternsmith.extraction.incidents.incident import Incident, incidents_in, row_of
from patternsmith.intake.documents import Columns, Problem
from patternsmith.intake.sources import day_of_publication
from patternsmith.intake.text import storable
from patternsmith.language.parsing import parse_texts
from patternsmith.language.pool import parsing_pool
from patternsmith.language.trigger_words import TriggerWords
from patternsmith.patterns.base import PatternBase
from patternsmith.patterns.documents import Document, Source
from patternsmith.workflows.exports.event_columns import Layout
from patternsmith.workflows.exports.event_files import EVENT_WRITERS
from patternsmith.workflows.imports.streaming import parse_files
from patternsmith.workflows.projects.base_files import base_from


class WantedRows(NamedTuple):
    rows: Literal["events", "incidents", "sentences"] = "events"
    negated: bool = False
    columns: Sequence[str] = ()
    """The documents' other columns to give with each row."""


class TextExtractor(Extractor):
    """A pattern base with its parser."""

    def extract(
        self,
        text: str,
        *,
        doc: str = "",
        published: date | str | None = None,
        title: str = "",
        url: str = "",
        publisher: str = "",
        negated: bool = False,
        joined: bool = True,
    ) -> list[Event]:
        """The events that a text states. `doc` is the id that they carry.

        "Tuesday" counts from the day on which the text was `published`. Unless `joined`, no event
        reaches beyond one sentence.
        """
        source = Source(title, day_of_publication(published), url, publisher)
        if not self.may_state_event(text):
            return []
        return self._read_text(text, doc, source).events(negated=negated, joined=joined)

    def may_state_event(self, text: str) -> bool:
        """Whether it holds a word that a pattern needs to state one. It parses nothing."""
        return self._trigger_words.may_be_in(text)

    @cached_property
    def _trigger_words(self) -> TriggerWords:
        stating = (a.idiom_word or a.pattern.trigger for a in self.base.patterns if a.states_event)
        return TriggerWords(self.roles.lexicon.members(*stating).words, self.base.parser)

    def incidents(self, events: Iterable[Event]) -> list[Incident[Event]]:
        """Events of any number of texts, grouped by the occurrence that they report.

        Give each text its own `doc`: that is how an incident lists its sources.
        """
        return incidents_in(list(events), self.base)

    def relevance(self, text: str) -> float:
        """From 0 to 1; a text counts as relevant from 0.5."""
        return self._read_text(text, "", Source()).relevance

    def read_files(
        self,
        paths: Sequence[Path],
        columns: Columns,
        report: Callable[[Problem], None],
        scheduler: str | None = None,
        *,
        for_events: bool = False,
    ) -> Iterator[Reading]:
        """As a stream, parsed on every core or on a Dask scheduler's workers.

        If they are read only `for_events`, documents that cannot state one are left out unparsed.
        """
        is_wanted = self.may_state_event if for_events else lambda text: True
        with ExitStack() as stack:
            cluster = stack.enter_context(parsing_pool(scheduler=scheduler)) if scheduler else None
            documents = parse_files(paths, columns, self.base.parser, report, cluster, is_wanted)
            yield from self.read_all(documents)

    def write_rows(
        self,
        readings: Iterable[Reading],
        suffix: str,
        wanted: WantedRows,
        warn: Callable[[str], None],
    ) -> Iterator[bytes]:
        """A file's bytes, as a stream where the format and the kind of row allow it."""
        others: dict[str, dict[str, Any]] = {}
        unseen = dict.fromkeys(wanted.columns)

        def events() -> Iterator[Event]:
            for reading in readings:
                found = reading.events(negated=wanted.negated, joined=wanted.rows != "sentences")
                own = reading.document.source.columns
                if found and wanted.columns:
                    others[reading.document.id] = {name: own.get(name) for name in wanted.columns}
                for name in unseen.keys() & own.keys():
                    del unseen[name]
                yield from found

        grouped = wanted.rows == "incidents"
        rows = self.incidents(events()) if grouped else map(row_of, events())
        layout = Layout(self.base, self.base.patterns, grouped, wanted.columns, others)
        yield from EVENT_WRITERS[suffix](layout, rows)
        for name in unseen if others else ():
            warn(f'No document with an event has a further column "{name}", so it is blank.')

    def _read_text(self, text: str, doc: str, source: Source) -> Reading:
        text = storable(text)
        [parse] = parse_texts([text], self.base.parser)
        return self.read(Document(doc, text, source, parse))


def load_base(file: str | PathLike[str]) -> PatternBase:
    path = Path(file)
    if not path.exists():
        raise UserError(f"There is no file {path}. Write a base with: patternsmith export PROJECT")
    with path.open("rb") as stream:
        return base_from(stream, path.name)
