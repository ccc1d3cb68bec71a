"""Parsed documents as arrays, and the matcher over them."""
