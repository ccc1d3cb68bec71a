"""Fill an installation with documents that are parsed already."""

import shutil
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from patternsmith.config import Config
from patternsmith.intake.identity import Admission, digest
from patternsmith.language.batches import batched_by_size
from patternsmith.language.pipeline import DEFAULT_PARSER
from patternsmith.language.rules import RULES_VERSION
from patternsmith.patterns.documents import Document
from patternsmith.resources import MIGRATIONS
from patternsmith.store import corpora
from patternsmith.store.corpora import CorpusRow
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.imports.parse_task import pack_batch
from patternsmith.workflows.workspace import Workspace

from .parses import CACHE, cached_parses, digest_of, parsed_corpus
from .varying import grown

CORPUS = "newswire"
SOURCES = ("reuters-train", "reuters-tune")
_BATCHES_AT_ONCE = 50


def store_corpus(
    workspace: Workspace, name: str, documents: Iterable[Document], rules: int = RULES_VERSION
) -> CorpusRow:
    """Store the documents as an import would, in batches of the same size."""
    with workspace.write() as db:
        corpus = corpora.ensure(db, name, DEFAULT_PARSER, parse_version=rules)
    batches = batched_by_size(documents, lambda document: len(document.text))
    for some in batched_by_size(batches, lambda _: 1, _BATCHES_AT_ONCE):
        with workspace.write() as db:
            for batch in some:
                corpora.add_batch(db, corpus.id, [admitted(d) for d in batch], pack_batch(batch))
    return find_corpus(workspace, corpus.id)


def admitted(parsed: Document) -> Admission:
    return Admission(parsed, parsed.id, digest(parsed.text))


def large_home(
    home: Path, folder: Path, size: int, *, reuse: bool = False, sources: Sequence[str] = SOURCES
) -> Config:
    """Make `home` a data folder whose one corpus, CORPUS, has `size` documents.

    They are grown from the sources in the corpora's `folder`, once, and copied from then on.
    """
    files = [folder / f"{source}.jsonl.gz" for source in sources]
    parses = [cached_parses(file, reuse=reuse) for file in files]
    documents = [document for file in files for document in parsed_corpus(file, reuse=True)]
    # A sample shows whether the form in which documents are stored has changed.
    sample = repr(pack_batch(documents[:50])).encode()
    stem = f"{'+'.join(sources)}-{size}"
    code = [Path(__file__).with_name("varying.py"), *sorted(MIGRATIONS.rglob("*.py"))]
    built = CACHE / f"{stem}-{digest_of([*parses, *code], sample)}"
    if not built.is_dir():
        print(f"Building a corpus of {size:,} documents in {CACHE}.", file=sys.stderr)
        for old in CACHE.glob(f"{stem}-*"):
            shutil.rmtree(old)
        with Workspace(Config(home=built.with_suffix(".part"), database_url=None)) as workspace:
            store_corpus(workspace, CORPUS, grown(documents, size))
        workspace.home.rename(built)
    shutil.copytree(built, home, dirs_exist_ok=True)
    with Workspace(config := Config(home=home, database_url=None)) as workspace:
        prepare_index(workspace)
    return config


def prepare_index(workspace: Workspace) -> None:
    """As an import does last."""
    corpus = find_corpus(workspace, CORPUS)
    workspace.indexes.prepare(corpus.edition, corpus.document_count, corpus.parser)
