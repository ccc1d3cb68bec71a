import pytest

from patternsmith.web.app import create_app
from patternsmith.workflows.accounts.users import add_account
from support.people import PASSWORD


@pytest.fixture
def team(workspace, quick_hashes):
    roles = {"vera": "viewer", "ana": "analyst", "adam": "admin"}
    return {name: add_account(workspace, name, role, PASSWORD) for name, role in roles.items()}


@pytest.fixture
def app(workspace, team):
    return create_app(workspace, shared=True)
