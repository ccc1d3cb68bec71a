import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import httpx2
import huggingface_hub
import pytest
from huggingface_hub import constants
from huggingface_hub.utils._http import default_client_factory

from patternsmith.errors import UserError
from patternsmith.language.reader import load_reader

PAIRS = [("Who left?", "Ann left.")]
NAME = "someone/toy"


class Hub:
    """Stands in for the network, under the real client. It publishes one folder as NAME."""

    def __init__(self, folder):
        self.folder, self.fetched, self.online, self.withheld = folder, [], True, None

    def __call__(self, request):
        path, commit = request.url.path, "a" * 40
        if not self.online:
            raise httpx2.ConnectError("no route to host")
        if NAME not in path:
            return httpx2.Response(404, headers={"X-Error-Code": "RepoNotFound"})
        if path.startswith("/api/"):
            files = [{"rfilename": file.name} for file in self.folder.iterdir()]
            return httpx2.Response(200, json={"id": NAME, "sha": commit, "siblings": files})
        file = self.folder / path.rpartition("/")[2]
        self.fetched.append(file.name)
        if file.name == self.withheld:
            return httpx2.Response(403)
        headers = {"X-Repo-Commit": commit, "ETag": sha256(file.read_bytes()).hexdigest()}
        return httpx2.Response(200, headers=headers, content=file.read_bytes())


@pytest.fixture(autouse=True)
def hub(toy, cache, tmp_path, monkeypatch):
    hub = Hub(toy)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    huggingface_hub.set_client_factory(lambda: httpx2.Client(transport=httpx2.MockTransport(hub)))
    yield hub
    huggingface_hub.set_client_factory(default_client_factory)


def test_a_name_is_fetched_once_with_progress_and_then_needs_no_network(hub, capfd):
    steps = []
    first = load_reader(NAME, lambda *step: steps.append(step))
    assert steps.index(("Downloading the reader", 1)) < steps.index(("Converting the reader", 1))
    assert capfd.readouterr() == ("", "")
    hub.online = False
    assert load_reader(NAME).answer(PAIRS) == first.answer(PAIRS) != [[]]


def test_offline_is_a_clear_error(hub):
    hub.online = False
    with pytest.raises(UserError, match=r"Could not download.*no route to host.*network"):
        load_reader(NAME)


def test_a_failed_download_is_a_clear_error_and_can_be_tried_again(hub):
    hub.withheld = "model.safetensors"
    with pytest.raises(UserError, match="Could not download"):
        load_reader(NAME)
    hub.withheld = None
    assert load_reader(NAME).answer(PAIRS)[0]


@pytest.mark.parametrize("name", ["someone/else", "/no/such/folder", "~nobody-here/x", ""])
def test_an_unknown_name_is_a_clear_error(name):
    with pytest.raises(UserError, match="neither a folder nor a model"):
        load_reader(name)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"model_type": "t5"}, "its type is 't5'"),
        ({"architectures": ["BertForMaskedLM"]}, "not trained to answer"),
        ({"hidden_act": "relu"}, "activation is 'relu'"),
        ({"position_embedding_type": "relative_key"}, "positions are 'relative_key'"),
    ],
)
def test_an_unfit_model_is_refused_before_its_weights_are_fetched(hub, toy, change, fault):
    config = toy / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | change))
    for source in (NAME, toy):
        with pytest.raises(UserError, match=fault):
            load_reader(source)
    assert "model.safetensors" not in hub.fetched


@pytest.mark.parametrize("file", ["config.json", "model.safetensors", "vocab.txt"])
def test_a_folder_with_a_cut_or_missing_file_is_a_clear_error(toy, file):
    os.truncate(toy / file, 9)
    with pytest.raises(UserError, match="Could not read the model"):
        load_reader(toy)
    (toy / file).unlink()
    with pytest.raises(UserError, match="Could not read the model"):
        load_reader(toy)


def test_a_changed_folder_is_converted_again(toy):
    assert "toy model (licence: not stated)" in load_reader(toy).credit
    (toy / "README.md").write_text("---\nlicense: mit\n---\n")
    assert "toy model (licence: MIT)" in load_reader(toy).credit


def test_a_damaged_cache_is_mended(toy, cache):
    answers = load_reader(toy).answer(PAIRS)
    [graph] = cache.glob("*/model.onnx")
    os.truncate(graph, 1000)
    assert load_reader(toy).answer(PAIRS) == answers


def test_a_cache_that_cannot_be_written_is_a_clear_error(toy, cache):
    cache.parent.write_text("A file is in the way.")
    with pytest.raises(UserError, match="Could not store"):
        load_reader(toy)


def test_loads_that_race_convert_once(toy):
    steps = []
    with ThreadPoolExecutor(4) as threads:
        readers = list(threads.map(load_reader, [toy] * 4, [lambda *step: steps.append(step)] * 4))
    assert steps.count(("Converting the reader", 1)) == 1
    assert len({tuple(reader.answer(PAIRS)[0]) for reader in readers}) == 1


def test_a_process_that_dies_while_storing_leaves_nothing_in_the_way(toy, cache):
    script = """
import os, pathlib, sys
from patternsmith.language.reader import loading
loading.user_cache_path = lambda name: pathlib.Path(sys.argv[2])
os.fsync = lambda file: os._exit(9)
loading.load_reader(sys.argv[1])
"""
    assert subprocess.run([sys.executable, "-c", script, toy, cache.parent]).returncode == 9
    assert list(cache.glob("*.partial"))
    assert load_reader(toy).answer(PAIRS)[0]
    assert not list(cache.glob("*.partial"))


def test_the_runtime_is_told_to_report_nothing(toy, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    load_reader(toy)
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
