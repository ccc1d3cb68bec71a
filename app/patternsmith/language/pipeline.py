"""Find and load the spaCy pipeline that the user names, fetching one of spaCy's on first use."""

import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from patternsmith.errors import UserError
from patternsmith.language.downloads import fetch_package, package_folder

if TYPE_CHECKING:
    from spacy.language import Language

DEFAULT_PARSER = "en_core_web_md"
FETCHABLE_PARSERS = ("en_core_web_sm", "en_core_web_md", "en_core_web_lg")


def pipeline_folder(name: str = DEFAULT_PARSER) -> Path:
    """The folder that holds a pipeline's config.cfg, without loading spaCy."""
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
        f"a pipeline's folder, or one of {', '.join(FETCHABLE_PARSERS)}."
    )


def load_pipeline(name: str = DEFAULT_PARSER) -> "Language":
    """The pipeline, loaded once a process and shared: do not change its components."""
    return _load(name)


@cache
def _load(name: str) -> "Language":
    import spacy
    from thinc.api import NumpyOps

    folder = pipeline_folder(name)
    try:
        nlp = spacy.load(folder)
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
    # NumPy's BLAS multiplies these matrices much faster than the BLIS that thinc defaults to.
    ops = NumpyOps(use_blis=False)
    for _, component in nlp.pipeline:
        if hasattr(model := getattr(component, "model", None), "walk"):
            for layer in model.walk():  # type: ignore[union-attr]
                if type(layer.ops) is NumpyOps:
                    layer.ops = ops
    return nlp
