"""Look at corpora, and search their documents."""
