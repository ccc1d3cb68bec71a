from jsonschema import Draft202012Validator

from patternsmith.workflows.imports.import_job import run_imports
from patternsmith.workflows.jobs import claim_job
from patternsmith.workflows.review.stepping import settle
from support import news
from support.pages import texts


def test_from_documents_to_events(client, workspace):
    schema = client.get("/api/openapi.json").json()

    def call(method, path, body=None, status=200, **ids):
        """Each answer must be as the schema says."""
        response = client.request(method, "/api" + path.format(**ids), json=body)
        assert response.status_code == status, response.text
        promised = schema["paths"]["/api" + path][method.lower()]["responses"][str(status)]
        if "content" not in promised:
            return None
        shape = promised["content"]["application/json"]["schema"]
        Draft202012Validator(shape | {"components": schema["components"]}).validate(response.json())
        return response.json()

    documents = [{"id": s["id"], "text": s["text"]} for s in news.stories(2, start=500)]
    added = call(
        "POST", "/corpora/{corpus_id}/documents", {"documents": documents}, 202, corpus_id=1
    )
    assert added["importing"]
    run_imports(workspace, claim_job(workspace, "import"))
    assert call("GET", "/corpora")[0]["documents"] == news.DOCUMENTS + 2
    call("POST", "/corpora", {"name": "news", "documents": documents}, 422)

    new = {"name": "posts", "corpus_id": 1, "scenario": "succession", "method": "exdisco"}
    ids = {"project_id": call("POST", "/projects", new, 201)["id"]}
    here = "/projects/{project_id}"
    assert call("GET", here + "/card", **ids)["step"] is None
    settle(workspace, 1)
    shown = call("GET", here + "/card", **ids)
    answer = {"verdict": "accept", "mapping": shown["step"]["card"]["suggestion"]}
    decision = {"card_id": shown["card_id"], "answer": answer}
    ids["entry"] = call("POST", here + "/decisions", decision, 201, **ids)["entry"]
    assert call("POST", here + "/decisions", decision, 409, **ids)["entry"] == ids["entry"]
    assert len(client.get("/api/projects/1/export").json()["patterns"]) == 3

    call("PUT", here + "/decisions/{entry}", {"verdict": "reject"}, 204, **ids)
    assert call("GET", here + "/decisions/{entry}", **ids)["answer"]["verdict"] == "reject"
    history = call("GET", here + "/decisions", **ids)["entries"]
    assert [entry["status"] for entry in history[:2]] == ["stands", "changed"]

    text = "🎉 Norvex Corp appointed Ana Ruiz as president."
    [event] = call("POST", here + "/extract", {"text": text}, **ids)["events"]
    assert [text[f["start"] : f["end"]] for f in event["fillers"]] == [
        "Norvex Corp",
        "Ana Ruiz",
        "president",
    ]
    assert "no project number 9" in call("GET", here, status=404, project_id=9)["detail"]


def test_the_docs_page_shows_every_operation(client):
    paths = client.get("/api/openapi.json").json()["paths"]
    listed = texts(client.get("/api/docs"), "//li/h2")
    assert listed == [f"{method.upper()} {path}" for path in paths for method in paths[path]]
