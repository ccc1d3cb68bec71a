"""Scoring against an answer key, and the simulated analyst. Only this package reads keys."""
