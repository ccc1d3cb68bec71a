"""Kill servers and workers, restart PostgreSQL and fill the disk. No answer may be lost."""

import argparse
import json
import sys
from collections import Counter
from contextlib import suppress

from sqlalchemy import update
from support.analysts import new_project
from support.audit import audit
from support.corpora import CORPUS, store_corpus
from support.disks import filled, small_disk, unable_to_write
from support.faults import Storm
from support.installations import add_options, installation

from patternsmith.store import jobs
from patternsmith.store.tables import parses, segments
from patternsmith.workflows.review.answering import current_review
from support.processes import wait_for

SCENARIO = "acquisitions"
PROJECTS = 5
DISK_MEGABYTES = 300
REFUSAL_SECONDS = 15


def under_kills(database, options):
    with installation(database, options.documents, options) as (workspace, postgres):
        ids = [new_project(workspace, f"p{n}", CORPUS, SCENARIO).id for n in range(PROJECTS)]
        doomed = doomed_project(workspace)
        # The first project has two clients, who race for its cards.
        with Storm(workspace, [*ids, ids[0]], workers=2) as storm:
            storm.rage(options.decisions, options.kills, postgres)
            storm.stop_clients()
            faults = audit(workspace, ids, storm.ledger)
            tries = sum(worker.log.count(f"subject={doomed.id}") for worker in storm.workers)
        stopped = current_review(workspace, doomed.id).failure and tries <= jobs.MAX_TRIES
    return _counts(storm.ledger), faults | {"crashing_jobs_not_stopped": int(not stopped)}


def doomed_project(workspace):
    """Its corpus's index and parses are damaged, so its step crashes every time."""
    corpus = store_corpus(workspace, "damaged", workspace.documents(1, range(3)))
    with workspace.write() as db:
        for table in segments, parses:
            db.execute(update(table).filter_by(corpus_id=corpus.id).values(data=b"damaged"))
    return new_project(workspace, "doomed", corpus.name, SCENARIO)


def on_full_disk(database, options):
    with (
        small_disk(DISK_MEGABYTES) as disk,
        installation(database, options.documents, options, disk) as (workspace, postgres),
    ):
        project = new_project(workspace, "p", CORPUS, SCENARIO)
        with Storm(workspace, [project.id], workers=1) as storm:
            ledger = storm.ledger
            storm.wait_for_decisions(5)
            with filled(disk) if disk else unable_to_write([(postgres or storm.server).process]):
                # If the worker meets it before the server does, the page shows a failed job.
                wait_for(lambda: ledger.errors or ledger.failed_jobs)
                # A refusal is still to be checked, though a retry that writes nothing gets none.
                with suppress(AssertionError):
                    wait_for(lambda: ledger.errors, REFUSAL_SECONDS)
            messages = [text for _, text in ledger.errors] + ledger.failed_jobs
            print(f"{'A full disk' if disk else 'A file size limit'} gave: {messages[0]}")
            if postgres and postgres.process.poll() is not None:
                postgres.start()
            storm.wait_for_decisions(len(ledger.acknowledged) + 5)
            storm.stop_clients()
            faults = audit(workspace, [project.id], ledger)
        unclear = any("disk" not in message for message in messages)
        unclear |= any(status != 503 for status, _ in ledger.errors)
        return {}, faults | {"unclear_errors": int(unclear), "damaged": _damage(workspace)}


def _damage(workspace):
    """PostgreSQL has no such check built in. The audit has read back its log and its index."""
    if not workspace.database.is_sqlite:
        return 0
    with workspace.read() as db:
        return int(db.exec_driver_sql("PRAGMA integrity_check").scalar() != "ok")


def _counts(ledger):
    sent = {"in_doubt": len(ledger.in_doubt), "refused": len(ledger.refused)}
    decisions = len(ledger.acknowledged) - ledger.events["corrections"]
    return {"decisions": decisions, **ledger.events, **sent}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    parser.add_argument("--documents", type=int, default=1000)
    parser.add_argument("--decisions", type=int, default=1000, help="on each database")
    parser.add_argument("--kills", type=int, default=26, help="on each database")
    options = parser.parse_args()
    counts, faults = Counter(), Counter()
    for database in options.databases:
        for trial in (under_kills, on_full_disk):
            done, found = trial(database, options)
            print(database, trial.__name__, json.dumps(done | found), flush=True)
            counts.update(done)
            faults.update(found)
    print(json.dumps({**counts, **faults}))
    sys.exit(1 if any(faults.values()) else 0)


if __name__ == "__main__":
    main()
