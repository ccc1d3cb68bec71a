"""How good a table is, judged from a random sample of it."""
