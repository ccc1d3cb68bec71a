"""Find and load the spaCy pipeline that the user names, fetching one of spaCy's on first use."""

import hashlib
import json
import os
import re
import sys
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from itertools import chain
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from patternsmith.errors import UserError
from patternsmith.language.downloads import fetch_package, package_folder

if TYPE_CHECKING:
    from spacy.language import Language

DEFAULT_PARSER = "en_core_web_md"
FETCHABLE_PARSERS = ("en_core_web_sm", "en_core_web_md", "en_core_web_lg")
# The rules work from tags and from the lexicon's lemmas, so these would only cost time.
_UNUSED_COMPONENTS = ("attribute_ruler", "lemmatizer")
_FINGERPRINTED = re.compile(r"(\w+)@([0-9a-f]{12})")


def pipeline_folder(name: str = DEFAULT_PARSER) -> Path:
    """The folder that holds a pipeline's config.cfg, without loading spaCy."""
    if fingerprinted := _FINGERPRINTED.fullmatch(name):
        return _folder_with(*fingerprinted.groups())
    if name.isidentifier() and (installed := find_spec(name)) and installed.origin:
        package = Path(installed.origin).parent
    elif name in FETCHABLE_PARSERS:
        spec = f"spacy-model-{name} 3.8.*"
        if not package_folder(spec).is_dir():
            print(f"Fetching the parser {name}. This happens once.", file=sys.stderr)
        package = fetch_package(spec) / "site-packages" / name
    else:
        package = Path(name).expanduser()
    for config in (package / "config.cfg", *package.glob("*-*/config.cfg")):
        if config.is_file():
            return config.parent
    raise UserError(
        f"There is no parser {name!r}. Name an installed spaCy pipeline, "
        f"a pipeline's folder, or one of {', '.join(FETCHABLE_PARSERS)}, with --parser."
    )


def portable_name(parser: str) -> str:
    """A name to give the parser in a base. For a folder, it holds a fingerprint and not the path.

    This machine notes where the folder is, so that the base runs here as it is.
    """
    if not PurePosixPath(parser).is_absolute() and not PureWindowsPath(parser).is_absolute():
        return parser
    try:
        folder = pipeline_folder(parser)
    except UserError:
        return PureWindowsPath(parser).name
    meta, fingerprint = json.loads((folder / "meta.json").read_bytes()), _fingerprint(folder)
    with suppress(OSError):
        _note_of(fingerprint).parent.mkdir(parents=True, exist_ok=True)
        _note_of(fingerprint).write_bytes(bytes(folder))
    return re.sub(r"\W", "_", f"{meta['lang']}_{meta['name']}") + f"@{fingerprint}"


def _folder_with(name: str, fingerprint: str) -> Path:
    """The noted folder or the pipeline of that name, provided that it is the very same model."""
    places = [name]
    with suppress(OSError):
        places.insert(0, os.fsdecode(_note_of(fingerprint).read_bytes()))
    for place in places:
        with suppress(UserError):
            if _fingerprint(folder := pipeline_folder(place)) == fingerprint:
                return folder
    raise UserError(
        f"The base was made with a parser from a folder ({name}@{fingerprint}), which was not "
        "found here. Name that folder, or another parser, with --parser (in Python, `parser`)."
    )


def _note_of(fingerprint: str) -> Path:
    return user_cache_path("patternsmith") / "parsers" / fingerprint


@cache
def _fingerprint(folder: Path) -> str:
    weights = b"".join(file.read_bytes() for file in sorted(folder.glob("*/model")))
    return hashlib.sha256(weights).hexdigest()[:12]


def load_pipeline(name: str = DEFAULT_PARSER) -> "Language":
    """The pipeline, loaded once a process and shared: do not change its components."""
    return _load(name)


@cache
def _load(name: str) -> "Language":
    import spacy
    from thinc.api import NumpyOps

    folder = pipeline_folder(name)
    try:
        nlp = spacy.load(folder, exclude=[*_UNUSED_COMPONENTS, *_unneeded_parts(name)])
    except (OSError, ValueError) as error:
        raise UserError(
            f"Could not load the parser in {folder}: {error} "
            "Install it again, or delete the folder if it was fetched for you."
        ) from error
    assigned = {what for pipe in nlp.pipe_names for what in nlp.get_pipe_meta(pipe).assigns}
    if nlp.lang != "en" or not {"token.dep", "token.tag"} <= assigned:
        raise UserError(
            f"The pipeline {name!r} does not tag and parse English. "
            f"Use one that does, such as {DEFAULT_PARSER}."
        )
    for label in chain.from_iterable(nlp.pipe_labels.values()):
        nlp.vocab.strings.add(label)
    # NumPy's BLAS multiplies these matrices much faster than the BLIS that thinc defaults to.
    ops = NumpyOps(use_blis=False)
    for _, component in nlp.pipeline:
        if hasattr(model := getattr(component, "model", None), "walk"):
            for layer in model.walk():  # type: ignore[union-attr]
                if type(layer.ops) is NumpyOps:
                    layer.ops = ops
    return nlp


def _unneeded_parts(name: str) -> list[str]:
    """A third of the time to load goes on the spellings of words that have vectors.

    spaCy's own pipelines find a vector by its hash, and have their sentence splitter turned off.
    """
    return ["strings", "senter"] if name in FETCHABLE_PARSERS else []
