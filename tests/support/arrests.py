"""A few dated reports of arrests, as a corpus and a project."""

from patternsmith.project.settings import Settings
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.imports.importing import import_now
from patternsmith.workflows.projects.lifecycle import create_project, scenario_from
from patternsmith.workflows.review.stepping import settle
from support.news import write_records

SCENARIO = b"""
name = "Arrests"
required = { arrest = ["suspect"] }

[predicates.arrest]
suspect = ["C-Person"]
offence = []
bail = ["C-Money"]

[[seeds]]
verb = "arrest"
slots = { obj = "*" }
predicate = "arrest"
roles = { obj = "suspect", for = "offence" }

[[seeds]]
verb = "release"
slots = { on = "C-Money" }
predicate = "arrest"
roles = { obj = "suspect", on = "bail" }
kind = "detail"
"""
_REPORTS = {
    "lopez-1": ("2017-03-08", "Police arrested Maria Lopez in Chicago on Tuesday for fraud."),
    "lopez-2": ("2017-03-09", "Maria Lopez was arrested on Tuesday. She was released on $5,000."),
    "brandt": ("2017-03-20", "David Brandt ran a shop. Police arrested him in Denver on Monday."),
    "okafor": ("2017-04-03", "Police will arrest Susan Okafor for theft."),
    "weather": ("2017-04-04", "Rain flooded 12 homes in Boston."),
}


def record(doc, published, text):
    source = {"title": f"={doc}", "url": f"https://news.example/{doc}", "publisher": "Wire"}
    return {"id": doc, "text": text, "published": published, "desk": f"desk {doc}"} | source


def write_reports(path):
    return write_records(path, [record(doc, *report) for doc, report in _REPORTS.items()])


def start_arrests(workspace, folder, name="arrests"):
    import_now(workspace, name, [write_reports(folder / "arrests.jsonl")])
    corpus, scenario = find_corpus(workspace, name), scenario_from(SCENARIO, "arrests.toml")
    project = create_project(workspace, name, corpus, scenario, Settings(method="exdisco"), "ana")
    return settle(workspace, project.id)[0]
