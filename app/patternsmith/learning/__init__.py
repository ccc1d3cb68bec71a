"""Rankers, relevance, classes and regions: stateless functions of a corpus and a state."""
