"""Each trial times some things that users call, in one version, and yields its figures by name."""

import time
from contextlib import ExitStack, contextmanager
from functools import cache

import httpx2
import latency
from import_speed import loop_seconds
from pages import decide, look, table_views
from support.analysts import Analyst
from support.corpora import CORPUS

from support.processes import PATIENCE_SECONDS, Service, free_port, serving, wait_for

from .inputs import arrests_for, demo_articles, first_of

READING_SECONDS = 2
BREAK_SECONDS = 20
SENTENCE = "Police arrested Maria Lopez on Tuesday for fraud."
# Both versions are held against one run of the loop.
plain_loop = cache(loop_seconds)


def applying(version, options):
    """The base is the demo's seeds after ten steps with no review, on 300 Wikinews articles."""
    with version.empty() as installed:
        base, out, sentence = (installed.scratch / f for f in ("b.json", "out.jsonl", "one.txt"))
        installed.seconds_for("import", "news", first_of(options, ["wikinews"], 300))
        scenario = arrests_for(version)
        installed.seconds_for("create", "arrests", "--corpus", "news", "--scenario", scenario)
        installed.seconds_for("run", "arrests", "--steps", 10)
        installed.seconds_for("export", "arrests", "-o", base)
        texts = first_of(options, ["wikinews"], options.texts)
        yield {"apply": plain_loop(texts) / installed.seconds_for("apply", base, texts, "-o", out)}
        sentence.write_text(SENTENCE)
        runs = (installed.seconds_for("apply", base, sentence, "-o", out) for _ in range(3))
        yield {"apply_sentence": sorted(runs)[1]}


def importing(version, options):
    texts = first_of(options, ["reuters-train"], options.texts)
    with version.empty() as installed:
        seconds = installed.seconds_for("import", "news", texts)
    yield {"import": plain_loop(texts) / seconds, "import_2": plain_loop(texts, 2) / seconds}


def first_cards(version, options):
    demo_articles(1)  # So that the download is not timed.
    with version.empty() as installed:
        port, start = free_port(), time.perf_counter()
        with Service(["demo", "--no-browser", "--port", port], installed.env):
            yield {"first_card_demo": _first_card(f"http://127.0.0.1:{port}") - start}
    texts = first_of(options, ["wikinews", "reuters-train"], options.small)
    with version.empty() as installed, _browsing(installed) as http:
        start, form = time.perf_counter(), {"name": "deals", "template": latency.SCENARIO}
        files = {"files": (texts.name, texts.read_bytes())}
        http.post("/projects", data=form, files=files).raise_for_status()
        http.post("/imports/1/start", data={"project": 1}).raise_for_status()
        yield {"first_card_new": _first_card(str(http.base_url)) - start}


def deciding(version, options):
    with _staged(version, options, options.small) as stage:
        paused = stage.analyst(0).decide(options.decisions // 5, READING_SECONDS)
        yield {"p95_ms_paused": latency.p95(paused)}
        yield {"p95_ms_10k": latency.p95(stage.analyst(11).decide(options.decisions))}
        yield latency.ten_analysts(stage, options)


def at_scale(version, options):
    with _staged(version, options, options.large) as stage:
        yield from latency.on_large_corpus(stage, options)


def table_pages(version, options):
    with (
        _newswire(version, options, options.small) as installed,
        _reviewed(installed, latency.SCENARIO) as http,
    ):
        views = table_views(1, "shares").values()
        time.sleep(BREAK_SECONDS)
        yield {"table_ms": max(look(http, address)[1] for address in views)}
        decide(http, 1, 1)
        yield {"table_at_once_ms": look(http, "/projects/1/events")[1]}


def taking_away(version, options):
    corpus = *demo_articles(options.articles), options.articles
    with version.with_corpus(*corpus, reuse=options.reuse_parses) as installed:
        with _reviewed(installed, arrests_for(version)) as http:
            time.sleep(BREAK_SECONDS)
            addresses = (f"/projects/1/export?format=events{end}" for end in ("-xlsx", "-csv", ""))
            yield {"download_ms": max(look(http, address)[1] for address in addresses)}
            archive = http.get("/projects/1/archive").raise_for_status().content
        yield {"export": installed.seconds_for("export", "p", "-o", installed.scratch / "b.json")}
    with version.empty() as installed, _browsing(installed, "--no-worker") as http:
        start = time.perf_counter()
        http.post("/restore", files={"archive": ("p.zip", archive)}).raise_for_status()
        yield {"restore": time.perf_counter() - start}


TRIALS = (applying, importing, first_cards, deciding, at_scale, table_pages, taking_away)


def _first_card(url):
    """The moment at which the first project shows one."""
    with Analyst(url, "", 1, seed=0) as analyst:
        wait_for(lambda: latency.answers(analyst))
        analyst.wait_for_card()
    return time.perf_counter()


def _newswire(version, options, size):
    return version.with_corpus(options.corpora, options.sources, size, reuse=options.reuse_parses)


@contextmanager
def _staged(version, options, size):
    with _newswire(version, options, size) as installed, ExitStack() as stack:
        yield latency.Stage(installed.env, stack)


@contextmanager
def _browsing(installed, *flags):
    settings = {"timeout": PATIENCE_SECONDS, "trust_env": False, "follow_redirects": True}
    with (
        serving(installed.env, options=flags) as server,
        httpx2.Client(base_url=server.url, **settings) as http,
    ):
        http.get("/health")
        yield http


@contextmanager
def _reviewed(installed, scenario):
    """A server whose one project has had 20 decisions."""
    installed.seconds_for("create", "p", "--corpus", CORPUS, "--scenario", scenario)
    with _browsing(installed) as http:
        for number in range(20):
            decide(http, 1, number)
        yield http
