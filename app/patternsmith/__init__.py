"""Discover event patterns in unlabelled text, and extract events with them."""
