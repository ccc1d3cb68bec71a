"""Schemathesis sends the API what its schema allows, and what it does not, in this process."""

from collections import Counter

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings, strategies
from schemathesis.checks import not_a_server_error

from patternsmith.web.api import docs
from patternsmith.web.app import create_app
from patternsmith.workflows.accounts.users import add_account, add_token
from patternsmith.workflows.review.stepping import settle
from support.people import PASSWORD
from support.reviewing import decide

OPERATIONS = [(path, method) for path, item in docs.schema()["paths"].items() for method in item]
REAL = {"project_id": 1, "corpus_id": 1, "entry": 3}
QUICKLY = settings(
    max_examples=12,
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


def aim(case, card_id):
    """Random numbers would seldom get past "there is no such project"."""
    case.path_parameters = {name: REAL[name] for name in case.path_parameters}
    if isinstance(case.body, dict) and "card_id" in case.body:
        case.body["card_id"] = card_id


@pytest.mark.usefixtures("quick_hashes")
def test_no_request_gives_a_server_error(workspace, project):
    decide(workspace, project)
    token = add_token(workspace, add_account(workspace, "adam", "admin", PASSWORD), "fuzzing")
    headers = {"Authorization": f"Bearer {token}"}
    app = create_app(workspace, shared=True)
    schema = schemathesis.openapi.from_asgi("/api/openapi.json", app, headers=headers)
    statuses = Counter()

    def send(case, is_aimed):
        card_id = settle(workspace, project.id)[0].revision
        if is_aimed:
            aim(case, card_id)
        statuses[
            case.call_and_validate(headers=headers, checks=[not_a_server_error]).status_code
        ] += 1

    for path, method in OPERATIONS:
        cases = [schema[path][method].as_strategy(mode) for mode in schemathesis.GenerationMode]
        mostly = strategies.sampled_from([True, True, False])
        QUICKLY(given(strategies.one_of(cases), mostly)(lambda case, aimed: send(case, aimed)))()
    assert statuses.keys() >= {200, 201, 404, 422}
