"""Lists of words as they are written in the source."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
