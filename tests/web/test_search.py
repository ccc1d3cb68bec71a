"""One set of expected results, in one order, for both databases."""

from datetime import date

import pytest
from fastapi.testclient import TestClient

from patternsmith.store.search.query import Query
from patternsmith.web.app import create_app
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.corpora.searching import Search, search_documents
from patternsmith.workflows.imports.importing import import_now
from patternsmith.workflows.workspace import Workspace
from support import news
from support.pages import link, texts

RECORDS = [
    {"id": "covid", "text": "The WHO said that COVID-19 cases rose by 3.5 percent in the U.S."},
    {"id": "deal", "text": "AT&T bought 1,500 shares of Amazon.com.", "date": "2017-03-07"},
    {"id": "city", "text": "Two women died in Bogotá and Łódź.", "date": "2017-03-08"},
    {
        "id": "near",
        "text": "At 3 or 5, T told us of 19 dying COVID patients.",
        "date": "2018-01-01",
    },
    {"id": "W-17/b", "title": "A Quiet Day", "text": "Gunmen shot at a café."},
    {"id": "quiet", "text": "A quiet day, a quiet day, a quiet day: see W-17/b."},
    {"id": "long", "text": "Rain fell on the town. " * 30 + "It was quiet. Norvex buys Tamber."},
]
FOUND = {
    "COVID-19": ["covid"],
    "covid19": ["covid"],
    "U.S.": ["covid"],
    "3.5": ["covid"],
    "WHO": ["covid"],
    "AT&T": ["deal"],
    "Amazon": ["deal"],
    "amazon.com 1500": ["deal"],
    "Bogota lodz": ["city"],
    "cafe\u0301": ["W-17/b"],
    "die": ["city", "near"],
    "buy": ["deal", "long"],
    "bought": ["deal", "long"],
    "woman": ["city"],
    "“gunman shooting”": ["W-17/b"],
    '"Norvex bought Tamber"': ["long"],
    '"Tamber bought Norvex"': [],
    '"day gunmen"': [],
    "quiet": ["quiet", "W-17/b", "long"],
    "a quiet day": ["W-17/b", "quiet"],
    "w-17/B": ["W-17/b", "quiet"],
    "city": ["city"],
    "harbour fire.txt": ["harbour fire.txt"],
    "harbour": ["harbour fire.txt"],
    "wire.jsonl": [record["id"] for record in RECORDS],
    "wire": [],
    "flooded": [],
}


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def searched(request, new_config, tmp_path_factory):
    folder = tmp_path_factory.mktemp("searched")
    (folder / "harbour fire.txt").write_text("A ship burned.")
    files = [news.write_records(folder / "wire.jsonl", RECORDS), folder / "harbour fire.txt"]
    with Workspace(new_config(request.param)) as workspace:
        import_now(workspace, "wire", files)
        yield workspace


def found(workspace, *search, **days):
    corpus = find_corpus(workspace, "wire")
    positions = search_documents(workspace, corpus, Search(*search, **days))
    return [document.id for document in workspace.documents(corpus.id, positions)]


def test_words_phrases_and_names_find_the_same_documents_in_the_same_order(searched):
    assert {query: found(searched, query) for query in FOUND} == FOUND


def test_dates_narrow_a_search_or_the_whole_list(searched):
    day = date(2017, 3, 8)
    assert found(searched, since=day) == ["city", "near"]
    assert found(searched, until=day) == ["deal", "city"]
    assert found(searched, "die", since=day, until=day) == ["city"]


def test_nothing_is_an_operator_and_no_query_is_too_much(searched):
    many = " ".join(f"w{number}" for number in range(400))
    odd = ('"', "zz* OR -", "title:zz", "NEAR(zz", "\0", "'; --", "\ud800", "z" * 2000, "中文")
    for query in (*odd, many, f'"{many}"', '"' + "is " * 600 + '"'):
        assert found(searched, query) == []


def test_the_pages_and_the_api_search_alike(searched):
    with TestClient(create_app(searched), base_url="http://127.0.0.1:8000") as client:
        wanted = {"q": "buying", "since": "2017-01-01", "until": ""}
        page = client.get("/corpora/2", params=wanted)
        assert texts(page, "//li//b") == ["bought"]
        assert texts(client.get(link(page, "Document deal")), "//time") == ["7 Mar 2017"]
        listed = client.get("/api/corpora/2/documents", params=wanted).json()["documents"]
        assert [(row["id"], row["published"]) for row in listed] == [("deal", "2017-03-07")]
        assert client.get("/api/corpora/2/documents?since=March").status_code == 422


def test_a_deleted_corpus_leaves_nothing_to_find(client, workspace):
    corpus = find_corpus(workspace, "news")
    assert search_documents(workspace, corpus, Search("flood"))
    client.post("/corpora/1/delete")
    assert search_documents(workspace, corpus, Search("flood")) == []


@pytest.mark.parametrize(
    "forms",
    [
        "die dies died dying",
        "buy buys bought buying",
        "flee flees fled fleeing",
        "kidnap kidnaps kidnapped kidnapping",
        "company companies company's",
        "child children",
        "virus viruses",
        "agree agreed agrees agreeing",
        "sue sues sued suing",
        "use uses used using",
        "add added adding",
        "succeed succeeded succeeds",
        "quit quits quitting",
        "try tries tried trying",
    ],
)
def test_each_form_of_a_word_finds_the_others(forms):
    words = [word for word in forms.split() if "'" not in word]
    assert all(Query(word).is_in(other) for word in words for other in forms.split())
