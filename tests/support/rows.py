"""All that a database holds, in a form that compares across databases."""

from sqlalchemy import select, text

from patternsmith.store.copying import data_tables


def rows_of(database):
    with database.read() as db:
        return {
            table.name: sorted((row._asdict() for row in db.execute(select(table))), key=repr)
            for table in data_tables(db)
        }


def search_hits(database, word):
    with database.read() as db:
        condition = (
            "document_search MATCH :word"
            if db.dialect.name == "sqlite"
            else "words @@ to_tsquery('english', :word)"
        )
        query = text(f"SELECT count(*) FROM document_search WHERE {condition}")
        return db.scalar(query, {"word": word})
