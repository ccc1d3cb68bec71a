"""The review loop: work out a card, and record its answer."""
