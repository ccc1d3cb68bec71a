"""The runs behind `quality.py`, and how they are reported."""
