import io
import json
import subprocess
import sys
import tracemalloc
import zipfile
import zlib

import msgspec
import pytest
from msgspec.structs import replace

from patternsmith.errors import UserError
from patternsmith.index.segment import VERSION, Segment, encode_segment
from patternsmith.patterns.frames import Phrase
from patternsmith.worker.lanes import Worker
from patternsmith.workflows.corpora.finding import find_corpus, list_corpora
from patternsmith.workflows.exports.archive_reader import ArchiveReader
from patternsmith.workflows.exports.archives import (
    MANIFEST,
    BatchIndex,
    batch_file,
    index_file,
    write_archive,
)
from patternsmith.workflows.exports.restoring import restore_archive
from patternsmith.workflows.imports import parse_task
from patternsmith.workflows.projects.housekeeping import batches_of
from patternsmith.workflows.projects.lifecycle import list_projects
from support.processes import environment, wait_for
from support.released import lines_of
from support.rows import rows_of, search_hits

KILLED_ONCE_DOCUMENTS_ARE_STORED = """
import os, signal, sys
from patternsmith.store import housekeeping, jobs
from patternsmith.workflows.exports import restoring
from patternsmith.workflows.workspace import Workspace
jobs.LEASE_SECONDS = 1
restoring.run_apart = lambda work, *arguments: work(*arguments)
housekeeping.reveal_corpus = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
restoring.restore_archive(Workspace(), open(sys.argv[1], "rb"), "posts.zip")
"""


def test_a_killed_restore_shows_nothing_and_a_worker_clears_it_away(workspace, project, tmp_path):
    with (file := tmp_path / "posts.zip").open("wb") as stream:
        write_archive(workspace, project, stream)
    before, hits = rows_of(workspace), search_hits(workspace, "rain")
    command = [sys.executable, "-c", KILLED_ONCE_DOCUMENTS_ARE_STORED, file]
    assert subprocess.run(command, env=environment(workspace.config)).returncode == -9
    assert len(rows_of(workspace)["documents"]) == 2 * len(before["documents"])
    assert (len(list_corpora(workspace)), len(list_projects(workspace))) == (1, 1)
    with Worker(workspace):
        wait_for(lambda: not rows_of(workspace)["jobs"])
    after = rows_of(workspace)
    assert all(after[name] == before[name] for name in ("corpora", "documents", "parses"))
    assert search_hits(workspace, "rain") == hits
    assert not list(workspace.home.glob("filling-*"))


def with_empty_entries(compression):
    manifest = json.loads(dict(lines_of("judged-archive"))["project.json"])
    with zipfile.ZipFile(stream := io.BytesIO(), "w", compression) as archive:
        archive.writestr("project.json", json.dumps(manifest | {"log": [{}] * 1_000_000}))
    return stream


@pytest.mark.parametrize("backend", ["sqlite"])
def test_a_tiny_archive_with_a_million_entries_is_refused(workspace):
    before = rows_of(workspace)
    with pytest.raises(UserError, match="far more than any project's archive"):
        restore_archive(workspace, with_empty_entries(zipfile.ZIP_DEFLATED), "posts.zip")
    assert rows_of(workspace) == before


def test_a_log_is_read_only_as_far_as_its_first_fault():
    stream = with_empty_entries(zipfile.ZIP_STORED)
    size = len(stream.getvalue())
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=r"log\[0\]"), zipfile.ZipFile(stream) as archive:
            ArchiveReader(archive, size, "posts.zip")
        assert tracemalloc.get_traced_memory()[1] < 3 * size
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize(
    ("field", "value"),
    [("entity", 99), ("title", 99), ("title", -2), ("affiliation", 99), ("end", 9999)],
)
def test_a_phrase_that_points_nowhere_is_damage(workspace, project, field, value):
    write_archive(workspace, project, sound := io.BytesIO())
    with zipfile.ZipFile(sound) as old, zipfile.ZipFile(damaged := io.BytesIO(), "w") as new:
        batch = json.loads(old.read(batch_file(0)))
        batch[0][1]["parse"][1][0][Phrase.__struct_fields__.index(field)] = value
        new.writestr(batch_file(0), json.dumps(batch))
        new.writestr(MANIFEST, old.read(MANIFEST))
    with pytest.raises(ValueError, match="unsound"), zipfile.ZipFile(damaged) as archive:
        next(ArchiveReader(archive, len(damaged.getvalue()), "posts.zip").batches())


def with_a_loose_end(index):
    segment = msgspec.msgpack.decode(zlib.decompress(index.segment[len(VERSION) :]), type=Segment)
    segment.vocabulary.pop()
    return replace(index, segment=VERSION + zlib.compress(msgspec.msgpack.encode(segment)))


@pytest.mark.parametrize("backend", ["sqlite"])
@pytest.mark.parametrize(
    "spoil",
    [
        None,
        with_a_loose_end,
        lambda index: "no index",
        lambda index: replace(index, fingerprints=index.fingerprints[1:]),
        lambda index: replace(index, segment=index.segment[:-2]),
        lambda index: replace(index, segment=encode_segment([])),
        lambda index: replace(index, made_from=0, fingerprints=index.fingerprints[::-1]),
    ],
)
def test_an_archives_index_is_used_if_sound_and_else_made_again(
    workspace, project, monkeypatch, spoil
):
    write_archive(workspace, project, stream := io.BytesIO())
    if spoil:
        with zipfile.ZipFile(stream) as old, zipfile.ZipFile(stream := io.BytesIO(), "w") as new:
            index = msgspec.msgpack.decode(old.read(index_file(0)), type=BatchIndex)
            new.writestr(index_file(0), msgspec.msgpack.encode(spoil(index)))
            for name in (MANIFEST, batch_file(0)):
                new.writestr(name, old.read(name))
    else:
        monkeypatch.delattr(parse_task, "encode_segment")
    with zipfile.ZipFile(stream) as archive:
        [read] = ArchiveReader(archive, len(stream.getvalue()), "posts.zip").batches()
    [stored] = batches_of(workspace, find_corpus(workspace, "news"))
    assert read.parsed == stored.parsed
