"""A project's log, the state that it folds to, and the cards and edits that add to it."""
