"""Text to frames. The only layer that uses spaCy."""
