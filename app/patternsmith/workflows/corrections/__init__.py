"""Correct the table of events, and check how good it is."""
