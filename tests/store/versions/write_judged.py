"""Write the `judged-*` fixtures: a database and an archive that hold judged extractions.

They stand for what release 0.1.0 stored, so this runs only in a checkout of that release:
PYTHONPATH=app:tests python PATH/TO/write_judged.py
"""

import io
import json
import tempfile
import zipfile
from base64 import b64encode
from pathlib import Path

from patternsmith.patterns.answers import Answer
from patternsmith.patterns.settings import Settings
from patternsmith.workflows.archives import write_archive
from patternsmith.workflows.history import revise
from patternsmith.workflows.importing import import_now
from patternsmith.workflows.stepping import settle

from patternsmith.config import Config
from patternsmith.workflows.corpora import find_corpus
from patternsmith.workflows.projects import create_project, load_scenario
from patternsmith.workflows.review import answer_card, undo
from patternsmith.workflows.workspace import Workspace
from support import news
from support.rows import rows_of

HERE = Path(__file__).parent


def record_of(story):
    """With a source, an awkward id, and a first sentence that moves every offset."""
    number = int(story["id"].removeprefix("story-"))
    return story | {
        "id": f"story {number} in part=2",
        "text": f"Café news 🎉 came late. {story['text']}",
        "title": f"Story {number}",
        "published": f"2017-03-{number % 28 + 1:02}",
        "url": f"https://news.example/{number}",
        "publisher": "The Example",
    }


def review(workspace):
    """Judge, skip, revise and undo, and leave a card open. Gives the cards in the order seen."""
    stories = [s for s in news.stories(120) if s["relevant"] or s["id"][-1] == "1"]
    file = news.write_records(workspace.home / "news.jsonl", map(record_of, stories))
    import_now(workspace, "news", [file])
    corpus, settings = find_corpus(workspace, "news"), Settings(card_kinds=("extractions",))
    project = create_project(
        workspace, "posts", corpus, load_scenario("succession"), settings, "ana"
    )
    cards = []
    for answer in ({"ticked": [0, 2]}, {"verdict": "skip"}, {"ticked": [1]}, {"ticked": [0]}):
        latest, step = settle(workspace, project.id)
        cards.append(step.card)
        answer = Answer(**{"verdict": "accept"} | answer)
        answer_card(workspace, project.id, latest.revision, answer, "ana")
    undo(workspace, project.id, latest.revision + 1, "ana")
    revise(workspace, project.id, 3, Answer(verdict="accept", ticked=[0, 1]), "ben")
    latest, step = settle(workspace, project.id)
    with workspace.write() as db:
        db.exec_driver_sql("""UPDATE imports SET paths_json = '["news.jsonl"]'""")
    return latest, [*cards, step.card]


def meanings(workspace, project, cards):
    """The words that the release took each claim to be about."""
    count = find_corpus(workspace, "news").document_count
    documents = {d.id: d for d in workspace.documents(project.corpus_id, range(count))}

    def in_words(claim):
        document = documents[claim.doc]
        return [claim.doc, claim.role, document.text_of(document.parse.phrases[claim.referent])]

    judgements = workspace.state(project).judgements
    return {
        "judgements": [[*in_words(claim), right] for claim, right in judgements.items()],
        "cards": [[in_words(each.claim) for each in card.extractions] for card in cards],
    }


def main():
    with (
        tempfile.TemporaryDirectory() as home,
        Workspace(Config(home=home, database_url=None)) as workspace,
    ):
        project, cards = review(workspace)
        write_archive(workspace, project, stream := io.BytesIO())
        rows = [[table, row] for table, rows in rows_of(workspace).items() for row in rows]
        words = meanings(workspace, project, cards)
    with zipfile.ZipFile(stream) as archive:
        files = [[name, archive.read(name).decode()] for name in archive.namelist()]
    for name, lines in {"database": rows, "archive": files, "words": [words]}.items():
        with (HERE / f"judged-{name}.jsonl").open("w") as file:
            for line in lines:
                text = json.dumps(line, default=lambda data: {"base64": b64encode(data).decode()})
                print(text, file=file)


if __name__ == "__main__":
    main()
