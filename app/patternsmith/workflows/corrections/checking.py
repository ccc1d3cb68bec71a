"""Check a random sample of the table, say what it shows, and set a cut-off from it."""

from dataclasses import dataclass

from patternsmith.errors import UserError
from patternsmith.extraction.checks.cutting import percentiles_of, rescaled
from patternsmith.extraction.checks.intervals import Estimate
from patternsmith.extraction.checks.samples import (
    SAMPLE_DOCUMENTS,
    SAMPLE_ROWS,
    SampleCheck,
    draw,
)
from patternsmith.extraction.relevance import RELEVANT
from patternsmith.patterns.pattern import Data
from patternsmith.project import log
from patternsmith.project.corrections.entries import (
    CORRECTIONS,
    CutoffSet,
    DocumentChecked,
    EventsRuled,
    SampleDrawn,
)
from patternsmith.store.projects import Action, ProjectRow
from patternsmith.workflows.corrections.completing import document_in
from patternsmith.workflows.corrections.events import document_events, record_one
from patternsmith.workflows.projects.lifecycle import state_of
from patternsmith.workflows.reports.table import Table, relearned_table, table_of
from patternsmith.workflows.workspace import Workspace

MAX_SAMPLE_ROWS = 200
TARGETS_OFFERED = (0.6, 0.7, 0.8, 0.9, 0.95)


class RoleEstimate(Data):
    predicate: str
    role: str
    precision: Estimate


class Quality(Data):
    """What the latest sample shows. An estimate is null until something has been judged for it."""

    rows: int
    """The unchecked rows that the sample was drawn from, and that the estimates are about."""
    rows_drawn: int
    rows_judged: int
    precision: Estimate | None
    """The share of fillers that are right."""
    roles: list[RoleEstimate]
    whole_rows: Estimate | None
    """The share of rows with no wrong filler."""
    documents: int
    """The likely documents that had no event."""
    documents_drawn: int
    documents_judged: int
    missed: Estimate | None
    """The share of those documents that do report one."""
    changes_since: int
    """Later entries that can have changed the table. With any, the estimates are stale."""


@dataclass(frozen=True)
class CutoffChoice:
    target: float
    precision: Estimate
    right_kept: float
    """The share of the sample's right fillers that reach the cut-off."""


def draw_sample(workspace: Workspace, project_id: int, by: str, size: int = SAMPLE_ROWS) -> int:
    """Checked rows are left out: they are right, and would flatter the rest."""

    def drawing(project: ProjectRow) -> Action:
        state, table = state_of(workspace, project), table_of(workspace, project)
        rows = [event for event in table.events if not event.checked]
        settled = table.documents | {event.doc for event in state.events.values()}
        documents = [
            doc
            for doc, relevance in zip(table.ids, table.relevance, strict=True)
            if relevance >= RELEVANT and doc not in settled
        ]
        if not rows and not documents:
            raise UserError("There is nothing to check: the table has no unchecked row.")
        seed, name = state.settings.random_seed, f"sample {project.revision}"
        return SampleDrawn(
            rows=[
                document_events(workspace, project, document_in(workspace, project, row.doc)).find(
                    row.id
                )
                for row in draw(rows, size, seed, name)
            ],
            row_count=len(rows),
            percentiles=percentiles_of(_confidences(table)),
            documents=draw(documents, SAMPLE_DOCUMENTS, seed, name),
            document_count=len(documents),
        )

    return record_one(workspace, project_id, drawing, by)


def check_of(workspace: Workspace, project: ProjectRow) -> SampleCheck | None:
    state = state_of(workspace, project)
    return SampleCheck(state.sample, state) if state.sample else None


def open_check(workspace: Workspace, project: ProjectRow) -> SampleCheck:
    if check := check_of(workspace, project):
        return check
    raise UserError("No sample has been drawn. Draw one first.")


def judge_document(workspace: Workspace, project_id: int, doc: str, missed: bool, by: str) -> int:
    def judging(project: ProjectRow) -> Action:
        if open_check(workspace, project).next_document != doc:
            raise UserError("Nothing was saved: that is not the sample's next document any more.")
        return DocumentChecked(doc=doc, missed=missed)

    return record_one(workspace, project_id, judging, by)


def quality_of(workspace: Workspace, project: ProjectRow, check: SampleCheck) -> Quality:
    return Quality(
        rows=check.sample.row_count,
        rows_drawn=len(check.sample.rows),
        rows_judged=len(check.judged_rows),
        precision=check.precision(),
        roles=[
            RoleEstimate(predicate=predicate, role=role, precision=precision)
            for predicate, role in check.state.definitions.roles
            if (precision := check.precision((predicate, role)))
        ],
        whole_rows=check.whole_rows,
        documents=check.sample.document_count,
        documents_drawn=len(check.sample.documents),
        documents_judged=len(check.judged_documents),
        missed=check.missed,
        changes_since=_changes_since(workspace.log(project), check.sample),
    )


def cutoff_choices(check: SampleCheck) -> list[CutoffChoice]:
    """One for each usual target that takes a higher cut-off than the last."""
    choices: dict[float, CutoffChoice] = {}
    for target in TARGETS_OFFERED:
        cutoff, whole = check.cutoff_for(target), check.precision()
        if cutoff and whole and (left := check.precision(cutoff=cutoff)):
            choices[cutoff] = CutoffChoice(target, left, left.right / whole.right)
    return list(choices.values())


def set_cutoff(workspace: Workspace, project_id: int, target: float | None, by: str) -> int:
    """Set it for a target precision or, with None, take it away."""

    def setting(project: ProjectRow) -> Action:
        if target is None:
            return CutoffSet(cutoff=None)
        check = open_check(workspace, project)
        cutoff = check.cutoff_for(target)
        if cutoff is None:
            raise UserError(
                f"Nothing was changed: this sample does not show that any cut-off reaches "
                f"{target:.0%}. Aim lower, or check a larger sample."
            )
        if not cutoff:
            raise UserError(f"Nothing was changed: the sample reaches {target:.0%} as it is.")
        today = _confidences(relearned_table(workspace, project))
        return CutoffSet(cutoff=rescaled(cutoff, check.sample.percentiles, today), target=target)

    return record_one(workspace, project_id, setting, by)


def _confidences(table: Table) -> list[float]:
    return [f.confidence for event in table.events if not event.checked for f in event.fillers]


def _changes_since(entries: list[log.Entry], sample: SampleDrawn) -> int:
    """Entries that have come, gone or been changed since the draw, besides the sample's answers."""
    now = {entry.number: entry.action for entry in log.standing(entries)}
    drawn = max(number for number, action in now.items() if isinstance(action, SampleDrawn))
    then = {entry.number: entry.action for entry in log.standing(entries[:drawn])}
    own = {*sample.documents, *(row.doc for row in sample.rows)}

    def matters(action: Action | None) -> bool:
        if isinstance(action, EventsRuled):
            return action.on_card or action.events[0].doc not in own
        is_idle = action is None or action.kind in ("skip", "unskip", "withdrawn")
        return not (is_idle or isinstance(action, CORRECTIONS))

    pairs = ((then.get(number), now.get(number)) for number in then.keys() | now.keys())
    return sum(old != new and (matters(old) or matters(new)) for old, new in pairs)
