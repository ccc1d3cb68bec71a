"""Bring files into a corpus: upload, parse and store them."""
