import json
import threading

from support import news
from support.pages import HTMX, error_beside, link, saved, send, texts, words
from support.reviewing import decide

HERE = "/projects/1"


def test_documents_are_ranked_with_the_patterns_that_match_them(client, state):
    rows = texts(client.get(f"{HERE}/documents"), "//ol/li")
    assert len(rows) == 25
    assert all(
        row.startswith("100%") and ("appoints" in row or "resigns" in row) for row in rows[:15]
    )
    assert rows[15].startswith("0%")
    second = client.get(link(client.get(f"{HERE}/documents?q=rain"), "Next"))
    assert all("Rain" in row for row in texts(second, "//ol/li"))


def test_a_document_is_read_with_its_events_and_labelled(client, state):
    page = client.get(f"{HERE}/document?id=story-0")
    text = news.stories(1)[0]["text"]
    assert texts(page, "//article") == [text]
    firm, person, post = texts(page, "//article//mark")
    assert f"{firm} appointed {person} as {post}." in text
    saved(send(client, page, "/label", {"label": "irrelevant"}))
    labelled = client.get(f"{HERE}/document?id=story-0")
    assert texts(labelled, "//article//mark") == []
    assert state().labels == {"story-0": False}
    assert texts(labelled, "//button[@aria-pressed='true'][@value='none']") == ["Not relevant"]
    send(client, labelled, "/label", {"label": "none"})
    assert state().labels == {}


def test_relevant_sentences_are_shaded_and_each_role_has_its_top_patterns(client, state):
    saved(send(client, client.get(f"{HERE}/settings"), "/settings", {"method": "affinity"}))
    shaded = "//label[@class='relevant']"
    assert any("appointed" in s for s in texts(client.get(f"{HERE}/document?id=story-0"), shaded))
    assert not texts(client.get(f"{HERE}/document?id=story-1"), shaded)
    editor = client.get(link(client.get(f"{HERE}/roles?role=1"), "Add"))
    saved(send(client, editor, "/editor", {}))
    assert list(list(state().approved.values())[-1].mapping.roles.values()) == ["person"]


def test_pasted_text_is_marked_at_the_right_characters(client, state):
    text = "🎉 <b>News</b>.\r\nNorvex Corp appointed Ana Ruiz as president. She resigned."
    tried = client.post(f"{HERE}/try", data={"text": text}, headers=HTMX)
    assert texts(tried, "//article//mark") == ["Norvex Corp", "Ana Ruiz", "president", "She"]
    assert "<b>News" not in tried.text
    long = client.post(f"{HERE}/try", data={"text": "word " * 20_000}, headers=HTMX)
    assert error_beside(long)[0] == "text"


def test_progress_has_charts_coverage_and_scores_against_a_key(client, workspace, project):
    for verdict in ("accept", "reject"):
        decide(workspace, project, verdict)
    page = client.get(f"{HERE}/progress")
    assert "Documents covered: 15 with the seeds" in page.text
    assert "Rate of acceptance: 50 percent now" in page.text
    assert texts(page, "//tbody/tr[6]/*")[:4] == ["leave job: post", "1", "5", "5"]

    def upload(records):
        file = ("key.jsonl", "\n".join(map(json.dumps, records)))
        return client.post(f"{HERE}/progress/key", files={"key": file}, headers=HTMX)

    assert "look like" in error_beside(upload([{"id": "7", "relevant": True}]))[1]
    keyed = {"story-0": True, "story-1": True, "story-2": False, "elsewhere": True}
    saved(upload({"id": doc, "relevant": relevant} for doc, relevant in keyed.items()))
    scores = words(client.get(f"{HERE}/progress/scores"))
    assert "Relevant documents 100.0 50.0 66.7" in scores and "Left out: 1 document" in scores


def test_a_browser_gets_the_frame_at_once_while_a_page_is_worked_out(client, state, monkeypatch):
    released = threading.Event()
    slow = lambda *_: released.wait() and []  # noqa: E731
    monkeypatch.setattr("patternsmith.workflows.reports.progress.coverage_by_role", slow)
    try:
        frame = client.get(f"{HERE}/progress", headers={"Accept": "text/html"})
    finally:
        released.set()
    assert "Working it out" in words(frame)
    assert "Documents covered" in words(client.get(f"{HERE}/progress?", headers=HTMX))
