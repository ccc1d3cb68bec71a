"""Guided discovery: the question that should add most, at every step."""
