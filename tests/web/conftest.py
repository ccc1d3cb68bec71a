import pytest
from fastapi.testclient import TestClient

from patternsmith.web.app import create_app


@pytest.fixture
def client(workspace):
    with TestClient(create_app(workspace), base_url="http://127.0.0.1:8000") as opened:
        yield opened
