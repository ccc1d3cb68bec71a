"""Find amounts in text."""
