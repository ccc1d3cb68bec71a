"""Find names and noun phrases, and link the mentions of one thing."""
