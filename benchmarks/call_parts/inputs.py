"""The texts that both versions are given."""

import gzip
import json
import tomllib
from itertools import islice

import tomli_w
from support.parses import CACHE

from patternsmith.intake.documents import GUESS
from patternsmith.intake.reading import read_documents
from patternsmith.patterns.documents import Document
from patternsmith.workflows.projects import demo

from .versions import present


def as_lines(files, count, columns=GUESS):
    documents = (item for item in read_documents(files, columns) if isinstance(item, Document))
    texts = enumerate(document.text for document in islice(documents, count))
    return "".join(json.dumps({"id": str(n), "text": text}) + "\n" for n, text in texts).encode()


def first_of(options, names, count):
    """A file of the first `count` texts of these corpora."""
    file = CACHE / "inputs" / f"{'+'.join(names)}-{count}.jsonl"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(as_lines([options.corpora / f"{name}.jsonl.gz" for name in names], count))
    return file


def demo_articles(count):
    """The folder and the name of a corpus of the demo's first articles."""
    folder, name = CACHE / "inputs", f"demo{count}"
    folder.mkdir(parents=True, exist_ok=True)
    lines = as_lines([demo.articles()], count, demo.COLUMNS)
    (folder / f"{name}.jsonl.gz").write_bytes(gzip.compress(lines, 1, mtime=0))
    return folder, [name]


def arrests_for(version):
    """The demo's scenario. The release gets it without the keys that it does not know."""
    if version == present():
        return demo.SCENARIO
    scenario = tomllib.loads(demo.SCENARIO.read_text("utf-8"))
    del scenario["required"], scenario["questions"]
    for seed in scenario["seeds"]:
        seed.pop("kind", None)
    file = version.root / "arrests.toml"
    file.write_text(tomli_w.dumps(scenario), "utf-8")
    return file
