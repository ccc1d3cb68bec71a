"""The job that parses a corpus again, once the parser's rules are newer than its parses.

The new parses are stored beside the old, a batch at a time, so a killed job carries on where it
stopped. Projects read the old ones until all are there, and then move by an entry in their logs.
"""

import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from patternsmith.errors import UserError
from patternsmith.language.pool import parse_batches
from patternsmith.language.rules import RULES_VERSION
from patternsmith.store import corpora, jobs, parses, steps
from patternsmith.store.jobs import Lease
from patternsmith.store.parses import Edition
from patternsmith.workflows.corpora.finding import find_corpus, list_corpora
from patternsmith.workflows.imports.parse_task import parse_batch
from patternsmith.workflows.jobs import claim_job, release_job, run_job
from patternsmith.workflows.projects.lifecycle import projects_on
from patternsmith.workflows.review.stepping import learner_at, settle
from patternsmith.workflows.workspace import Workspace

_WATCH_SECONDS = 0.25


@dataclass(frozen=True)
class Reparsing:
    corpus_id: int
    done: int
    total: int
    failure: str | None


def reparsing_of(workspace: Workspace, corpus_id: int) -> Reparsing | None:
    """How far the job has got, or None if the corpus needs none."""
    with workspace.read() as db:
        corpus = corpora.find(db, corpus_id)
        if corpus is None or corpus.parse_version >= RULES_VERSION:
            return None
        done = parses.count(db, Edition(corpus_id, RULES_VERSION))
        failure = jobs.failure_of(db, "reparse", corpus_id)
    return Reparsing(corpus_id, done, corpus.document_count, failure)


def queue_outdated(workspace: Workspace) -> None:
    """A job that has failed stays stopped, until someone asks for it with `request_reparsing`."""
    with workspace.read() as db:
        queued = jobs.subjects(db, "reparse")
    for corpus in list_corpora(workspace):
        if corpus.parse_version < RULES_VERSION and corpus.id not in queued:
            request_reparsing(workspace, corpus.id)


def request_reparsing(workspace: Workspace, corpus_id: int) -> None:
    with workspace.write() as db:
        jobs.request(db, "reparse", corpus_id)


def parse_the_rest(
    workspace: Workspace,
    lease: Lease,
    executor: Executor | None = None,
    watch: Callable[[Reparsing], None] = lambda _: None,
) -> None:
    """The first half of the job: parse each batch that has no new parses yet."""
    if (progress := reparsing_of(workspace, lease.subject_id)) is None:
        return
    corpus = find_corpus(workspace, lease.subject_id)
    in_use = {workspace.state(p).parse_version for p in projects_on(workspace, corpus.id)}
    with workspace.write() as db:
        parses.keep_only(db, corpus.id, in_use | {corpus.parse_version, RULES_VERSION})
        batches = parses.batches(db, corpus.edition, corpus.document_count)

    def texts_of(batch: range) -> list[str]:
        return [document.text for document in workspace.documents(corpus.id, batch)]

    left = (batch for batch in batches if progress.done <= batch.start)
    with closing(parse_batches(left, texts_of, parse_batch, corpus.parser, executor)) as results:
        for batch, parsed in results:
            with workspace.write() as db:
                parses.add(db, Edition(corpus.id, RULES_VERSION), batch.start, parsed)
                jobs.note_progress(db, lease)
            watch(replace(progress, done=batch.stop))


def switch_over(workspace: Workspace, lease: Lease, *, warm: bool = False) -> None:
    """The second half: make the new parses the corpus's own, and have its projects move to them.

    With `warm`, this process first loads what the projects in review will need, so that none of
    their cards waits for it.
    """
    if (progress := reparsing_of(workspace, lease.subject_id)) is None:
        return
    with workspace.read() as db:
        in_review = steps.with_card(db) if warm and progress.done == progress.total else []
    for project in projects_on(workspace, progress.corpus_id):
        if project.id in in_review:
            state = replace(workspace.state(project), parse_version=RULES_VERSION)
            # One project's fault must not keep the others back. Its own step will report it.
            with suppress(Exception):
                learner_at(workspace, project, state).step()
    with workspace.write() as db:
        if corpora.set_parse_version(db, progress.corpus_id, RULES_VERSION, progress.done):
            for project in projects_on(workspace, progress.corpus_id):
                jobs.request(db, "step", project.id)
        else:
            # An import has added documents meanwhile.
            jobs.request(db, "reparse", progress.corpus_id)
        jobs.renew(db, lease)


def reparse_now(
    workspace: Workspace,
    corpus_id: int,
    watch: Callable[[Reparsing], None] = lambda _: None,
    executor: Executor | None = None,
) -> None:
    """Do the job in this process, taking turns with any worker, and then move the projects."""

    def work(workspace: Workspace, lease: Lease) -> None:
        try:
            parse_the_rest(workspace, lease, executor, watch)
        except KeyboardInterrupt:
            release_job(workspace, lease)
            raise
        switch_over(workspace, lease)

    if reparsing_of(workspace, corpus_id):
        request_reparsing(workspace, corpus_id)
    while progress := reparsing_of(workspace, corpus_id):
        if progress.failure:
            raise UserError(f"{progress.failure} Run the command again to carry on.")
        watch(progress)
        if lease := claim_job(workspace, "reparse", corpus_id):
            run_job(workspace, lease, work)
        else:
            time.sleep(_WATCH_SECONDS)
    version = find_corpus(workspace, corpus_id).parse_version
    for project in projects_on(workspace, corpus_id):
        if (state := workspace.state(project)).document_count and state.parse_version != version:
            settle(workspace, project.id)
