from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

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
