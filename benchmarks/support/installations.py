"""The same installation on each kind of database."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from patternsmith.config import Config
from patternsmith.workflows.exports.moving import copy_database
from patternsmith.workflows.workspace import Workspace

from .corpora import SOURCES, large_home, prepare_index
from .postgres import Postgres

DATABASES = ("sqlite", "postgresql")


def add_options(parser):
    add_corpus_options(parser)
    parser.add_argument("--databases", nargs="+", choices=DATABASES, default=DATABASES)


def add_corpus_options(parser):
    parser.add_argument("--corpora", type=Path, required=True, help="the corpora's folder")
    parser.add_argument("--sources", nargs="+", default=SOURCES, help="the corpora to grow from")
    parser.add_argument("--reuse-parses", action="store_true", help="even if the parser changed")


@contextmanager
def installation(database, size, options, parent=None):
    """An open workspace with a corpus of `size` documents, and its PostgreSQL if it has one."""
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        reuse, sources = options.reuse_parses, options.sources
        config = large_home(Path(folder, "a"), options.corpora, size, reuse=reuse, sources=sources)
        with Workspace(config) as workspace:
            if database == "sqlite":
                yield workspace, None
                return
            with Postgres(durable=True, parent=parent) as postgres:
                url = postgres.new_database()
                copy_database(workspace, url)
                postgres.execute("CHECKPOINT")
                with Workspace(Config(home=Path(folder, "b"), database_url=url)) as copied:
                    prepare_index(copied)
                    yield copied, postgres
