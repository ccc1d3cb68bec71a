"""The real models that tests read with."""

SMALL_READER = "deepset/tinyroberta-squad2"
WORD_PIECE_READER = "distilbert/distilbert-base-cased-distilled-squad"
