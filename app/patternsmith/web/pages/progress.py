"""How far a project has come, and whether to stop."""

from typing import Any

from fastapi import APIRouter, Request, Response, UploadFile

from patternsmith.errors import UserError
from patternsmith.intake.limits import MAX_WHOLE_FILE_BYTES
from patternsmith.web.charts import line_chart
from patternsmith.web.failures import beside
from patternsmith.web.parameters import Open, Project
from patternsmith.web.project_pages import show
from patternsmith.web.rendering import go_to
from patternsmith.web.table_responses import show_table
from patternsmith.workflows.corrections.checking import check_of, quality_of
from patternsmith.workflows.names import NotFoundError
from patternsmith.workflows.projects.lifecycle import state_of
from patternsmith.workflows.reports import progress
from patternsmith.workflows.reports.table import Table
from patternsmith.workflows.review.answering import current_review
from patternsmith.workflows.review.snapshot import snapshot_of
from patternsmith.workflows.review.stopping import DECISIONS_LOOKED_AT

router = APIRouter(prefix="/projects/{project_id}/progress")


@router.get("")
def progress_page(request: Request, workspace: Open, project: Project) -> Response:
    def measured(table: Table) -> dict[str, Any]:
        state = state_of(workspace, project)
        covered = progress.covered_by_decision(table, state)
        accepted = progress.acceptance_by_decision(state)
        check = check_of(workspace, project)
        return {
            "events_chart": line_chart(progress.events_by_decision(table, state), 0),
            "quality": check and quality_of(workspace, project, check),
            "table": table,
            "relevant": progress.relevant_count(table),
            "covered": covered,
            "covered_chart": line_chart(covered, 0),
            "accepted": accepted,
            "accepted_chart": accepted and line_chart(accepted, 1, 100),
            "window": progress.RECENT_DECISIONS,
            "roles": progress.coverage_by_role(table, state),
            "step": current_review(workspace, project.id).step,
            "advised_from": DECISIONS_LOOKED_AT,
            "key": progress.key_name(workspace, project),
        }

    return show_table(request, workspace, project, "progress.html", measured, tab="progress")


@router.get("/scores")
def scores(workspace: Open, project: Project) -> Response:
    snapshot = snapshot_of(workspace, project)
    if not (snapshot.state.document_count and progress.key_name(workspace, project)):
        raise NotFoundError("The project has no answer key. Upload one on its Progress page.")
    found, scored, absent = progress.scores_against_key(snapshot)
    return show("parts/scores.html", workspace, project, scores=found, scored=scored, absent=absent)


@router.post("/key", max_body_size=MAX_WHOLE_FILE_BYTES)
def upload(
    request: Request, workspace: Open, project: Project, key: UploadFile | None = None
) -> Response:
    with beside("key"):
        if key is None or not key.filename:
            raise UserError("Choose the key's file first.")
        progress.upload_key(workspace, project, key.filename, key.file)
    return go_to(request, f"/projects/{project.id}/progress")


@router.post("/key/forget")
def forget(request: Request, workspace: Open, project: Project) -> Response:
    progress.forget_key(workspace, project)
    return go_to(request, f"/projects/{project.id}/progress")
