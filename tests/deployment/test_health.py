import json
import logging
import mimetypes

import pytest
from sqlalchemy import text

from patternsmith.logs import _Formatter
from patternsmith.web.app import create_app
from support.people import visitor


def test_a_server_is_not_ready_for_another_schema(workspace):
    client = visitor(create_app(workspace, shared=True))
    assert [client.get(path).status_code for path in ("/health", "/ready")] == [200, 200]
    with workspace.write() as db:
        db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    assert [client.get(path).status_code for path in ("/health", "/ready")] == [200, 503]


@pytest.mark.parametrize("backend", ["postgresql"])
def test_a_server_outlives_its_database_and_tells_strangers_nothing(workspace, postgres):
    client = visitor(create_app(workspace, shared=True), Authorization="Bearer ps_made-up")
    name = workspace.database.url.database
    postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    postgres.execute(
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
    )
    replies = [client.get(path) for path in ("/health", "/ready", "/")]
    assert [reply.status_code for reply in replies] == [200, 503, 503]
    assert not any(name in reply.text for reply in replies)
    postgres.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert client.get("/ready").status_code == 200


def test_a_user_s_text_cannot_forge_a_log_line():
    path = '/x\nlevel=error user="adam"'
    record = logging.makeLogRecord({"msg": "Served.", "levelname": "INFO", "path": path})
    assert json.loads(_Formatter("server", as_json=True).format(record))["path"] == path
    assert _Formatter("server", as_json=False).format(record).endswith(f"path={json.dumps(path)}")


@pytest.mark.parametrize("backend", ["sqlite"])
def test_scripts_keep_their_media_type_on_a_machine_that_lists_another(workspace):
    mimetypes.add_type("text/plain", ".js")
    reply = visitor(create_app(workspace)).get("/static/forms.js")
    assert reply.headers["content-type"].startswith("text/javascript")
