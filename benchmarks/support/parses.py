"""Parse a corpus file once, and keep the result in the platform's cache folder."""

import hashlib
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import grimp
import msgspec
from platformdirs import user_cache_path

import patternsmith
from patternsmith.intake.documents import GUESS, Problem
from patternsmith.intake.identity import distinct
from patternsmith.intake.reading import read_documents
from patternsmith.language.pool import parse_stream
from patternsmith.patterns.documents import Document

CACHE = user_cache_path("patternsmith") / "benchmarks"
PACKAGE = Path(patternsmith.__file__).parent
_PARSER = "patternsmith.language.parsing"


def digest_of(files: Iterable[Path], more: bytes = b"") -> str:
    contents = b"".join(file.read_bytes() for file in files) + more
    return hashlib.blake2b(contents, digest_size=6).hexdigest()


@cache
def _parsing_code() -> list[Path]:
    """The modules that the parser imports, and the word lists that lie beside them."""
    graph = grimp.build_graph("patternsmith", cache_dir=None)
    modules = {_PARSER, *graph.find_upstream_modules(_PARSER)}
    code = (PACKAGE.parent / f"{module.replace('.', '/')}.py" for module in modules)
    return sorted({*filter(Path.is_file, code), *(PACKAGE / "language").rglob("*.toml")})


def parsed_corpus(file: Path, *, reuse: bool = False) -> list[Document]:
    """A change to the parser's code has the file parsed again, unless `reuse` is set."""
    data = cached_parses(file, reuse=reuse).read_bytes()
    return msgspec.msgpack.decode(data, type=list[Document])


def cached_parses(file: Path, *, reuse: bool = False) -> Path:
    if not file.is_file():
        sys.exit(f"There is no corpus {file}. Name the corpora's folder with CORPORA=FOLDER.")
    stem = f"{file.name.partition('.')[0]}-{digest_of([file])}"
    code = digest_of(_parsing_code())
    wanted = CACHE / f"{stem}-{code}.msgpack"
    held = sorted(CACHE.glob(f"{stem}-*.msgpack"))
    if wanted in held:
        return wanted
    if reuse and held:
        return held[0]
    print(f"Parsing {file.name}. The result is kept in {CACHE}.", file=sys.stderr)
    items = distinct(read_documents([file], GUESS))
    documents = (item for item in items if not isinstance(item, Problem))
    parsed = [
        Document(document.id, document.text, document.source, parse)
        for document, parse in parse_stream(documents, lambda document: document.text)
    ]
    CACHE.mkdir(parents=True, exist_ok=True)
    unfinished = wanted.with_suffix(".part")
    unfinished.write_bytes(msgspec.msgpack.encode(parsed))
    for old in held:
        old.unlink()
    return unfinished.replace(wanted)
