"""The formats in which a document is a record: a row, or an object with named fields."""
