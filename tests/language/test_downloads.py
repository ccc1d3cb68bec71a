import hashlib
import io
import json
import random
import signal
import subprocess
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Barrier, Event, Thread

import pytest
import rattler
import spacy
from rattler.exceptions import GatewayError

from patternsmith.errors import UserError
from patternsmith.language import downloads
from patternsmith.language.downloads import fetch_package, package_folder
from patternsmith.language.pipeline import load_pipeline


@pytest.fixture
def offline(monkeypatch, tmp_path):
    async def refuse(*args, **options):
        raise GatewayError("no route to host")

    monkeypatch.setattr(downloads, "user_cache_path", lambda name: tmp_path)
    monkeypatch.setattr(rattler.Gateway, "query", refuse)


class Channel(ThreadingHTTPServer):
    """Serves one package. `faults` says what goes wrong with each download in turn."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), ChannelHandler)
        self.url = f"http://127.0.0.1:{self.server_port}/local"
        self.faults, self.stalled, self.closing = [], Event(), Event()


def package(seed):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w:bz2") as archive:
        file = tarfile.TarInfo("data")
        file.size = 2000
        archive.addfile(file, io.BytesIO(random.Random(seed).randbytes(file.size)))
    return stream.getvalue()


class ChannelHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        fault, body = None, package("true")
        if self.path.endswith("/repodata.json"):
            record = {"name": "thing", "version": "1", "build": "0", "build_number": 0}
            record |= {"depends": [], "sha256": hashlib.sha256(body).hexdigest()}
            body = json.dumps({"packages": {"thing-1-0.tar.bz2": record}}).encode()
        elif not self.path.endswith(".tar.bz2"):
            return self.send_error(404)
        elif self.server.faults and (fault := self.server.faults.pop(0)) == "swap":
            body = package("false")
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:100] if fault in ("cut", "stall") else body)
        if fault == "stall":
            self.server.stalled.set()
            self.server.closing.wait()
        return None

    def log_message(self, *_):
        pass


@pytest.fixture
def channel(monkeypatch, tmp_path):
    with Channel() as server:
        Thread(target=server.serve_forever).start()
        monkeypatch.setattr(downloads, "user_cache_path", lambda name: tmp_path)
        monkeypatch.setattr(downloads, "CHANNEL", server.url)
        yield server
        server.closing.set()
        server.shutdown()


@pytest.mark.parametrize("fault", ["cut", "stall", "swap"])
def test_a_download_that_goes_wrong_is_tried_again(channel, monkeypatch, fault):
    monkeypatch.setattr(downloads, "STALL_SECONDS", 2)
    channel.faults = [fault]
    assert (fetch_package("thing") / "data").read_bytes() == random.Random("true").randbytes(2000)
    assert not channel.faults


def test_a_package_with_the_wrong_hash_is_never_kept(channel):
    channel.faults = ["swap"] * downloads.TRIES
    with pytest.raises(UserError, match="SHA-256"):
        fetch_package("thing")
    assert not list(package_folder("thing").parent.iterdir())


def test_ctrl_c_ends_a_stalled_download(channel, tmp_path):
    script = f"""
import pathlib, signal
from patternsmith.language import downloads
signal.signal(signal.SIGINT, signal.default_int_handler)
downloads.CHANNEL, downloads.STALL_SECONDS = {channel.url!r}, 600
downloads.user_cache_path = lambda name: pathlib.Path({str(tmp_path)!r})
downloads.fetch_package("thing")
"""
    channel.faults = ["stall"]
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as process:
        try:
            assert channel.stalled.wait(60)
            process.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert not list(package_folder("thing").parent.iterdir())


def test_offline_is_a_clear_error_that_leaves_nothing_behind(offline):
    with pytest.raises(UserError, match=r"'thing ==1'.*network"):
        fetch_package("thing ==1")
    assert not list(package_folder("thing ==1").parent.iterdir())


def test_a_fetched_package_needs_no_network(offline):
    package_folder("thing ==1").mkdir(parents=True)
    assert fetch_package("thing ==1") == package_folder("thing ==1")


def test_two_fetches_at_once_leave_one_whole_package(offline, monkeypatch):
    both_unpacked = Barrier(2)

    async def unpack(spec, scratch):
        (scratch / "package").mkdir()
        (scratch / "package" / "data").write_text("whole")
        both_unpacked.wait(timeout=30)
        return scratch / "package"

    monkeypatch.setattr(downloads, "_download", unpack)
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(fetch_package, ["thing", "thing"])
    assert [first] == [second] == list(first.parent.iterdir())
    assert (first / "data").read_text() == "whole"


def test_a_pipeline_that_does_not_parse_is_refused(tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(UserError, match="does not tag and parse"):
        load_pipeline(str(tmp_path))
