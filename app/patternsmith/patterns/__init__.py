"""Frames, patterns, scenarios, cards and bases as plain typed data, and the matcher."""
