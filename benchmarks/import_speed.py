"""Time a whole import beside a plain one-process `nlp.pipe` loop over the same text.

Each side is a fresh process timed from start to exit, so both pay for loading the parser.
The last line is JSON, and `ratio` is the loop's time over the import's.
"""

import argparse
import gzip
import json
import os
import resource
import sys
import tempfile
from itertools import islice
from pathlib import Path

from patternsmith.language.pipeline import pipeline_folder
from patternsmith.language.pool import usable_cores
from support.processes import seconds_for

LEAST_RATIO = 1.5
MOST_MEGABYTES = 1500
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
PLAIN_LOOP = """
import json, sys, spacy
with open(sys.argv[2], encoding="utf-8") as lines:
    texts = (json.loads(line)["text"] for line in lines)
    for _ in spacy.load(sys.argv[1]).pipe(texts, n_process=int(sys.argv[3])):
        pass
"""


def loop_seconds(texts: Path, processes: int = 1) -> float:
    arguments = ["-c", PLAIN_LOOP, pipeline_folder(), texts, processes]
    return seconds_for(arguments, os.environ | ONE_THREAD)


def largest_process_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, required=True)
    parser.add_argument("--documents", type=int, help="use only the first so many")
    options = parser.parse_args()
    source = options.corpora / "reuters-train.jsonl.gz"
    if not source.is_file():
        sys.exit(f"There is no {source}. Set CORPORA to the folder that holds it.")
    with gzip.open(source, "rt", encoding="utf-8") as file:
        lines = list(islice(file, options.documents))
    pipeline_folder()
    with tempfile.TemporaryDirectory() as scratch:
        texts = Path(scratch, "reuters.jsonl")
        texts.write_text("".join(lines), encoding="utf-8")
        fresh = {"PATTERNSMITH_HOME": f"{scratch}/home", "PATTERNSMITH_DATABASE_URL": ""}
        ours = seconds_for(["-m", "patternsmith", "import", "reuters", texts], os.environ | fresh)
        megabytes = largest_process_megabytes()
        loop = loop_seconds(texts)
    figures = {
        "ratio": round(loop / ours, 2),
        "loop_seconds": round(loop, 1),
        "import_seconds": round(ours, 1),
        "largest_process_mb": round(megabytes),
        "documents": len(lines),
        "words": sum(len(json.loads(line)["text"].split()) for line in lines),
        "cores": usable_cores(),
    }
    print(json.dumps(figures))
    sys.exit(loop / ours < LEAST_RATIO or megabytes > MOST_MEGABYTES)


if __name__ == "__main__":
    main()
