"""The kinds of card that `guided` can ask, each with what its answer should gain."""
