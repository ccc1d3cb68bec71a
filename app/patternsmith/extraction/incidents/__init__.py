"""Incidents: the events of many documents, grouped by the occurrence that they report."""
