"""Full-text search. Words become terms in Python, so both databases give the same results."""
