"""All that a database holds, in a form that compares across databases."""

from sqlalchemy import select

from patternsmith.store.copying import data_tables
from patternsmith.store.search.index import positions
from patternsmith.store.search.query import Query
from patternsmith.store.tables import corpora


def rows_of(database):
    with database.read() as db:
        return {
            table.name: sorted((row._asdict() for row in db.execute(select(table))), key=repr)
            for table in data_tables(db)
        }


def search_hits(database, words):
    with database.read() as db:
        every = db.scalars(select(corpora.c.id)).all()
        return sum(len(positions(db, corpus_id, Query(words))) for corpus_id in every)
