"""Convert a published model into the folder that a `Reader` opens."""

import re
from pathlib import Path

import msgspec

from patternsmith.errors import UserError
from patternsmith.language.reader.checkpoint import FAMILIES, read_config
from patternsmith.language.reader.graph import build_graph
from patternsmith.language.reader.reading import DESCRIPTION, GRAPH, TOKENIZER, Description
from patternsmith.language.reader.words import read_tokenizer

_LICENCE = re.compile(r"^license: *(\S+)", re.MULTILINE)
_LICENCE_NAMES = {"cc-by-4.0": "CC BY 4.0", "apache-2.0": "Apache 2.0", "mit": "MIT"}


def convert(checkpoint: Path, name: str) -> dict[str, bytes]:
    """The contents of the converted model's files, by their names."""
    try:
        config = read_config(checkpoint, name)
        family = FAMILIES[config["model_type"]]
        tokenizer = read_tokenizer(checkpoint)
        vocabulary = tokenizer.compile().get_vocab()
        description = Description(
            credit=_credit(checkpoint, name),
            opening=vocabulary[family.opening],
            separator=[vocabulary[token] for token in family.separator],
        )
        graph = build_graph(checkpoint, config)
    except UserError:
        raise
    except Exception as error:  # Three libraries read these files, each with errors of its own.
        raise UserError(
            f"Could not read the model in {checkpoint} ({error}). It needs its config.json, "
            "model.safetensors and tokenizer files, each whole."
        ) from error
    return {
        GRAPH: graph,
        TOKENIZER: tokenizer.to_str().encode(),
        DESCRIPTION: msgspec.json.encode(description),
    }


def _credit(checkpoint: Path, name: str) -> str:
    card = checkpoint / "README.md"
    found = card.exists() and _LICENCE.search(card.read_text("utf-8", errors="replace"))
    licence = _LICENCE_NAMES.get(found[1], found[1]) if found else "not stated"
    return f"{name} (licence: {licence}), converted to 8-bit integers"
