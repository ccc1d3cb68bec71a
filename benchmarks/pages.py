"""How long each page takes to answer on a large corpus, beside a page that does no work.

A browser's request is timed over loopback: at the first look after a decision, when nothing has
been worked out for the new revision, and again afterwards. A page that answers with its frame
alone is also timed until its contents have come. The table of events is first timed as an analyst
who pauses would find it, once the worker has made it ready.
"""

import argparse
import statistics
import time
from urllib.parse import urlencode

import httpx2
from support.corpora import CORPUS
from support.installations import add_options, installation

from patternsmith.project.settings import Settings
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.projects.lifecycle import (
    create_project,
    find_project,
    load_scenario,
    state_of,
)
from patternsmith.workflows.reports.kept_extractions import Keeper
from support.processes import PATIENCE_SECONDS, environment, serving, wait_for

TARGET_MILLISECONDS = 200
BASELINE = "/restore"
REPEATS = 3
EVENT_FORMATS = ("events-xlsx", "events-csv", "events", "events-geojson")


def table_views(project_id, word):
    here, search = f"/projects/{project_id}", urlencode({"q": word})
    return {
        "Events": f"{here}/events",
        "Events, filtered": f"{here}/events?{search}&least=50",
        "Events, sorted, page 9": f"{here}/events?sort=where&page=9",
        "Incidents": f"{here}/events?rows=incidents&sort=-source",
        "Progress": f"{here}/progress",
    }


def pages_of(workspace, project, word):
    state = state_of(workspace, project)
    seed, [document] = next(iter(state.approved)), workspace.documents(project.corpus_id, [0])
    here, key, search = f"/projects/{project.id}", urlencode({"key": seed}), urlencode({"q": word})
    return {
        "Baseline: a page with no data": BASELINE,
        "Projects": "/",
        "Corpus": f"/corpora/{project.corpus_id}?page=200",
        "Corpus, search": f"/corpora/{project.corpus_id}?{search}",
        "Review": f"{here}/review",
        "Scenario": f"{here}/scenario",
        "Seeds from keywords": f"{here}/seeds?{urlencode({'keywords': word})}",
        "Pattern editor": f"{here}/editor?{key}",
        "Pattern base": f"{here}/base",
        "Top patterns": f"{here}/roles",
        "Matches": f"{here}/matches?{key}",
        "Documents": f"{here}/documents?page=20",
        "Documents, search": f"{here}/documents?{search}",
        "One document": f"{here}/document?{urlencode({'id': document.id})}",
        **table_views(project.id, word),
        "History": f"{here}/history",
        "Export": f"{here}/downloads",
        "Settings": f"{here}/settings",
    }


def decide(http, project_id, number):
    """Accept two cards of three as suggested, and wait for the next, as an analyst would."""
    here = f"/api/projects/{project_id}"
    shown = http.get(f"{here}/card?wait=60").raise_for_status().json()
    mapping = shown["step"]["card"].get("suggestion")
    answer = {"verdict": "accept" if number % 3 else "reject", "mapping": mapping}
    decision = {"card_id": shown["card_id"], "answer": answer}
    http.post(f"{here}/decisions", json=decision).raise_for_status()
    http.get(f"{here}/card?wait=60").raise_for_status()


def look(http, address):
    """The milliseconds until the page answers, and until it is complete."""
    start = time.perf_counter()
    page = http.get(address, headers={"Accept": "text/html"}).raise_for_status()
    answered = time.perf_counter()
    if b"data-waiting" in page.content:
        http.get(address, headers={"HX-Request": "true"}).raise_for_status()
    return 1000 * (answered - start), 1000 * (time.perf_counter() - start)


def look_at_table(http, workspace, project_id, word):
    """The views of a table that the worker has made ready, and its downloads."""
    start, keeper = time.perf_counter(), Keeper.of(workspace, find_project(workspace, project_id))
    wait_for(keeper.file.exists)
    print(f"The worker had the table ready {time.perf_counter() - start:.1f} s after the card.\n")
    here = f"/projects/{project_id}"
    views = table_views(project_id, word)
    views |= {f"Download {name}": f"{here}/export?format={name}" for name in EVENT_FORMATS}
    print("| View | First look | Again, median |\n|---|--:|--:|")
    for name, address in views.items():
        first, *again = (look(http, address)[1] for _ in range(1 + REPEATS))
        print(f"| {name} | {first:,.0f} | {statistics.median(again):,.0f} |")
    print(f"\nIt has {http.get(f'/api{here}/events').json()['total']:,} events.\n")


def look_after_decisions(http, project_id, pages, rounds):
    firsts = {name: [] for name in pages}
    agains = {name: [] for name in pages}
    for number in range(rounds):
        for name, address in pages.items():
            decide(http, project_id, number)
            firsts[name].append(look(http, address))
            agains[name] += [look(http, address)[1] for _ in range(REPEATS)]
    return firsts, agains


def measure(workspace, options):
    scenario = load_scenario(options.scenario)
    project = create_project(
        workspace, "pages", find_corpus(workspace, CORPUS), scenario, Settings(), "benchmark"
    )
    pages = pages_of(workspace, project, options.word)
    with (
        serving(environment(workspace.config)) as server,
        httpx2.Client(base_url=server.url, timeout=PATIENCE_SECONDS, trust_env=False) as http,
    ):
        for number in range(options.decisions):
            decide(http, project.id, number)
        look_at_table(http, workspace, project.id, options.word)
        if options.rounds:
            answered, complete = look(http, pages["Pattern base"])
            print(f"First page after a start: {answered:.0f} ms, complete in {complete:,.0f} ms.\n")
            report(*look_after_decisions(http, project.id, pages, options.rounds))


def report(firsts, agains):
    print("| Page | First look: answers, slowest | Complete, median | Again: complete, median |")
    print("|---|--:|--:|--:|")
    for name, looks in firsts.items():
        answers, completions = zip(*looks, strict=True)
        figures = max(answers), statistics.median(completions), statistics.median(agains[name])
        print(f"| {name} | {' | '.join(f'{figure:,.0f}' for figure in figures)} |")
    late = [name for name, looks in firsts.items() if max(looks)[0] > TARGET_MILLISECONDS]
    print(f"\nSlower to answer than {TARGET_MILLISECONDS} ms: {', '.join(late) or 'none'}.\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    parser.add_argument("--documents", type=int, default=10_000)
    parser.add_argument("--scenario", default="acquisitions")
    parser.add_argument("--word", default="shares", help="what to search for")
    parser.add_argument("--decisions", type=int, default=20, help="taken before any page is timed")
    parser.add_argument("--rounds", type=int, default=3, help="0 times only the table of events")
    options = parser.parse_args()
    for database in options.databases:
        print(f"## {database}, {options.documents:,} documents, in milliseconds\n")
        with installation(database, options.documents, options) as (workspace, _):
            measure(workspace, options)


if __name__ == "__main__":
    main()
