"""What the tests share: a small corpus, real databases and real processes."""
