"""Write the fixtures for a new schema version or base format, from generated text.

Run it after adding either: PYTHONPATH=tests:. python tests/store/versions/write.py
It leaves the files that exist alone, since they stand for what users hold.
"""

import json
import tempfile
from base64 import b64encode
from contextlib import closing
from pathlib import Path

from patternsmith.config import Config
from patternsmith.patterns.base import FORMAT_VERSION, write_base
from patternsmith.project.settings import Settings
from patternsmith.store import keys, receipts
from patternsmith.store.database import Database
from patternsmith.store.migration import known_versions, migrate
from patternsmith.workflows.accounts.signing_in import sign_in
from patternsmith.workflows.accounts.users import add_account, add_token
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.imports.importing import import_now
from patternsmith.workflows.projects.lifecycle import create_project, give_labels, load_scenario
from patternsmith.workflows.review.stepping import pattern_base, settle
from patternsmith.workflows.workspace import Workspace
from support import news
from support.people import PASSWORD
from support.reviewing import decide
from support.rows import rows_of

HERE = Path(__file__).parent


def fill(workspace):
    """Something for every table."""
    stories = [story for story in news.stories(72) if story["relevant"] or story["id"][-1] in "13"]
    file = news.write_records(workspace.home / "news.jsonl", [*stories, {"id": "x", "text": ""}])
    import_now(workspace, "news", [file])
    corpus, scenario = find_corpus(workspace, "news"), load_scenario("succession")
    project = create_project(workspace, "posts", corpus, scenario, Settings(), "ana")
    give_labels(workspace, project, {"story-0": True, "story-1": False}, "ana")
    for verdict in ("accept", "reject", "skip", "accept"):
        decide(workspace, project, verdict)
    settle(workspace, project.id)
    with receipts.under_key("a request"), workspace.write() as db:
        keys.save(db, project.id, "key.jsonl", "{}")
        db.exec_driver_sql("""UPDATE imports SET paths_json = '["news.jsonl"]'""")
    add_token(workspace, add_account(workspace, "ana", "admin", PASSWORD), "script")
    sign_in(workspace, "ana", PASSWORD, "127.0.0.1")
    return project


def tables_at(version):
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Database(Config(home=home, database_url=None))) as database,
    ):
        migrate(database, version)
        return list(rows_of(database))


def as_line(table, row):
    return json.dumps([table, row], default=lambda data: {"base64": b64encode(data).decode()})


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        Workspace(Config(home=home, database_url=None)) as workspace,
    ):
        project = fill(workspace)
        rows = rows_of(workspace)
        texts = {f"base-{FORMAT_VERSION}.json": write_base(pattern_base(workspace, project.id))}
    for version in known_versions():
        lines = [as_line(table, row) for table in tables_at(version) for row in rows[table]]
        texts[f"database-{version}.jsonl"] = "\n".join(lines) + "\n"
    for name, text in texts.items():
        if not (HERE / name).exists():
            (HERE / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
