"""Cut a text into words, and each word into the model's tokens.

The tokenizers library gives no character offsets, so it is handed one word at a time. That also
makes answers whole words, and makes line breaks and runs of spaces read as one space.
"""

import json
import re
import unicodedata
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tokenizers import CompiledTokenizer, Tokenizer

# An English ending, a run of letters and digits with their accents, or a run of signs. No family's
# tokens cross these bounds.
_WORD = re.compile(r"'(?:s|t|re|ve|m|ll|d)\b|(?:[^\W_]|[\u0300-\u036f])+|(?:[^\w\s]|_)+")
_BYTE_LEVEL_PIECE = r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+"
# Only noise, such as an encoded attachment, has longer words. The model reads their start.
MOST_WORD_TOKENS = 32


class Word(NamedTuple):
    start: int
    end: int
    tokens: list[int]


def split_words(text: str, tokenizer: "CompiledTokenizer") -> list[Word]:
    """The words of a text, without those that have no token, such as control characters."""
    words: list[Word] = []
    for match in _WORD.finditer(text):
        space = " " if words and text[match.start() - 1].isspace() else ""
        # Half of a surrogate pair is no character that the tokenizer can take.
        spelling = unicodedata.normalize("NFC", match[0]).encode(errors="replace").decode()
        encoding = tokenizer.encode(
            space + spelling, add_special_tokens=False, padding=None, truncation=None
        )
        if encoding.ids:
            words.append(Word(*match.span(), encoding.ids[:MOST_WORD_TOKENS]))
    return words


def read_tokenizer(checkpoint: Path) -> "Tokenizer":
    """A model's tokenizer, from whichever of the three published forms its folder has."""
    from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers

    if (checkpoint / "tokenizer.json").exists():
        return Tokenizer.from_file(checkpoint / "tokenizer.json")
    if (checkpoint / "merges.txt").exists():
        model = models.BPE(checkpoint / "vocab.json", checkpoint / "merges.txt", byte_level=True)
        tokenizer = Tokenizer(model)
        tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(_BYTE_LEVEL_PIECE))
        return tokenizer
    options_file = checkpoint / "tokenizer_config.json"
    options = json.loads(options_file.read_bytes()) if options_file.exists() else {}
    tokenizer = Tokenizer(models.WordPiece(checkpoint / "vocab.txt"))
    tokenizer.normalizer = normalizers.BertNormalizer(
        lowercase=options.get("do_lower_case", True), strip_accents=options.get("strip_accents")
    )
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return tokenizer
