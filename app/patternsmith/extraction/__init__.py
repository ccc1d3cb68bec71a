"""A pattern base and a document's frames in, events out."""
