"""An analyst at the review page, who sends the requests that a browser would."""

import random
import secrets
import time

import httpx2
import lxml.html

from patternsmith.project.settings import Settings
from patternsmith.workflows.accounts.users import add_account, add_token
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.projects.lifecycle import create_project, load_scenario

from .processes import PATIENCE_SECONDS

VERDICTS = {"accept": 5, "reject": 4, "skip": 1}


def new_project(workspace, name, corpus, scenario, **settings):
    corpus, scenario = find_corpus(workspace, corpus), load_scenario(scenario)
    return create_project(workspace, name, corpus, scenario, Settings(**settings), "benchmark")


def new_token(workspace, name):
    return add_token(workspace, add_account(workspace, name, "analyst", secrets.token_hex()), name)


def headers_for(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def fields_of(form):
    """As a browser sends them. lxml's own reading turns a radio button's empty value into "on"."""
    empty = form.xpath(".//input[@checked and @value='']/@name")
    fields = {}
    for name, value in form.form_values():
        fields.setdefault(name, []).append("" if name in empty else value)
    return fields


class Analyst:
    """Answers at random, and leaves each card's suggestions as they are."""

    def __init__(self, url, token, project_id, seed):
        self._draw = random.Random(seed)
        self._http = httpx2.Client(
            base_url=f"{url}/projects/{project_id}",
            headers=headers_for(token) | {"HX-Request": "true"},
            timeout=PATIENCE_SECONDS,
            trust_env=False,
        )
        self.project_id = project_id
        self._corrections = f"{url}/api/projects/{project_id}/corrections"
        self._page = lxml.html.fromstring("<p></p>")

    def __enter__(self):
        return self

    def __exit__(self, *_exception):
        self._http.close()

    def send(self, path, fields=None):
        """A GET, or a POST if there are fields. Its response becomes the page."""
        response = self._http.request("GET" if fields is None else "POST", path, data=fields)
        self._page = lxml.html.fromstring(response.text or "<p></p>")
        return response

    @property
    def text(self):
        return " ".join(self._page.text_content().split())

    def form(self, path):
        """The fields that the page's form to this path would send, or None if it has none."""
        for form in self._page.iter("form"):
            if form.get("action", "").endswith(path):
                return fields_of(form)
        return None

    def answer(self):
        verdict = self._draw.choices([*VERDICTS], [*VERDICTS.values()])[0]
        return self.form("/decisions") | {"verdict": verdict}

    def correction(self):
        """A ruling on an event of a document that the page cites, or None if it has no event."""
        links = self._page.xpath("//a[@class='source']/@href")
        doc = httpx2.URL(self._draw.choice(links)).params["id"] if links else ""
        reply = self._http.get(self._corrections, params={"doc": doc})
        if reply.status_code != 200 or not (events := reply.json()["events"]):
            return None
        act = self._draw.choice(["confirm", "delete"])
        return {"doc": doc, "event": self._draw.choice(events)["id"], "act": act}

    def correct(self, ruling):
        """Through the API, under a key that makes it safe to send again."""
        headers = {"Idempotency-Key": ruling["note"]}
        return self._http.post(self._corrections, json=ruling, headers=headers)

    def is_out_of_cards(self):
        return bool(self._page.xpath("//*[contains(@hx-get, 'seen=')]"))

    def wait_for_card(self):
        deadline = time.monotonic() + 3 * PATIENCE_SECONDS
        while not self.form("/decisions"):
            is_over = self.form("/retry") is not None or self.is_out_of_cards()
            assert not is_over and time.monotonic() < deadline, self.text
            self.send("/card").raise_for_status()

    def timed(self, path, fields):
        """The milliseconds from sending this to having the next card."""
        start = time.perf_counter()
        self.send(path, fields).raise_for_status()
        self.wait_for_card()
        return 1000 * (time.perf_counter() - start)

    def decide(self, count, pause=0):
        """`pause` is the seconds for which each card is read."""
        self.wait_for_card()
        times = []
        for _ in range(count):
            time.sleep(pause)
            times.append(self.timed("/decisions", self.answer()))
        return times
