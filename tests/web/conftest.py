import pytest
from fastapi.testclient import TestClient

from patternsmith.web.app import create_app
from patternsmith.workflows.projects.lifecycle import find_project, state_of
from patternsmith.workflows.review.stepping import settle


@pytest.fixture
def client(workspace):
    with TestClient(create_app(workspace), base_url="http://127.0.0.1:8000") as opened:
        yield opened


@pytest.fixture
def state(workspace, project):
    """Reads the latest state of a project that has taken its documents in."""
    settle(workspace, project.id)
    return lambda: state_of(workspace, find_project(workspace, project.id))
