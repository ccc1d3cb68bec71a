from concurrent.futures import ThreadPoolExecutor

import pytest

from patternsmith.store import receipts
from patternsmith.workflows.projects.lifecycle import list_projects
from support.pages import HTMX


def post(client, address, key, **fields):
    return client.post(address, data=fields, headers=HTMX | {"Idempotency-Key": key})


def test_copies_of_a_write_are_carried_out_once(client, workspace, project):
    with ThreadPoolExecutor(4) as threads:
        replies = list(
            threads.map(lambda _: post(client, "/projects/1/copy", "k", name="b"), "1234")
        )
    outcomes = sorted((r.status_code, "Idempotent-Replayed" in r.headers) for r in replies)
    assert outcomes == [(204, False), *[(409, True)] * 3]
    assert len(list_projects(workspace)) == 2


def test_a_refusal_leaves_its_key_free(client, project):
    refusal = post(client, "/projects/1/copy", "k", name=project.name)
    assert (refusal.status_code, refusal.headers["Idempotency-Key"]) == (422, "k")
    assert post(client, "/projects/1/copy", "k", name="other").status_code == 204


def test_a_copy_that_another_process_serves_cannot_write_too(workspace):
    with receipts.under_key("k"), workspace.write():
        pass
    with receipts.under_key("k"), pytest.raises(receipts.RepeatedError), workspace.write():
        pass
