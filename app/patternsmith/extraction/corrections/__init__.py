"""Lay the analyst's rulings over what a base extracts."""
