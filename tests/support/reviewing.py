"""Short cuts through the review loop."""

import numpy as np

from patternsmith.patterns.pattern import Mapping, Pattern
from patternsmith.project import cards
from patternsmith.project.answers import Answer
from patternsmith.project.settings import Settings
from patternsmith.project.topics import Claim
from patternsmith.store import steps, tables
from patternsmith.workflows.corpora.finding import find_corpus
from patternsmith.workflows.projects.lifecycle import create_project, load_scenario
from patternsmith.workflows.review.answering import answer_card
from patternsmith.workflows.review.stepping import settle


def start_project(workspace, name="posts", corpus="news", method="exdisco", **settings):
    scenario, settings = load_scenario("succession"), Settings(method=method, **settings)
    return create_project(
        workspace, name, find_corpus(workspace, corpus), scenario, settings, "ana"
    )


def decide(workspace, project, verdict="accept", by="ana"):
    """Answer the open card, and return it."""
    latest, step = settle(workspace, project.id)
    answer = Answer(verdict=verdict, mapping=step.card.suggestion)
    answer_card(workspace, project.id, latest.revision, answer, by)
    return step.card


def show_card(workspace, project, card, **step):
    """Make this the project's open card."""
    with workspace.write() as db:
        db.execute(tables.steps.delete().filter_by(project_id=project.id))
        steps.save(db, project.id, project.revision, cards.Step(card=card, **step), np.zeros(0))


def example(text, **fillers):
    marks = [
        cards.Mark(slot=slot, start=text.index(f), end=text.index(f) + len(f), filler=f)
        for slot, f in fillers.items()
    ]
    return cards.Example(doc="story-0", start=0, text=text, marks=marks)


HOSTILE = example(
    "🎉 <script>alert(1)</script> Norvex & Sons hired Ana 🎉 Ruiz as chief.",
    subj="Norvex & Sons",
    obj="Ana 🎉 Ruiz",
)
PATTERN_CARD = cards.PatternCard(
    pattern=Pattern(verb="C-Hire-1", slots={"subj": "C-Org"}),
    slots=[
        cards.CardSlot(name="subj", usual="C-Org"),
        cards.CardSlot(name="obj", usual="*", narrowings=["C-Person", "C-Post"]),
    ],
    examples=[HOSTILE],
    matches=12,
    documents=9,
    new_documents=4,
    scores={"precision": 0.75},
    suggestion=Mapping(predicate="start_job", roles={"subj": "organization"}),
    new_class=cards.NewClass(name="C-Hire-1", members=["hire", "thank", "recruit"]),
    led_by=["Person resigns"],
    adds=[cards.DocumentName(doc="story-8", title="A new chief")],
)
WORD_CARD = cards.WordCard(
    class_name="C-Post",
    words=[
        cards.WordUses(word=word, examples=[example(f"She was its {word}.", obj=word)] * 4)
        for word in ("treasurer", "harbour", "governor")
    ],
    led_by=["president"],
)
EXTRACTION_CARD = cards.ExtractionCard(
    extractions=[
        cards.Extraction(
            claim=Claim(
                doc="story-0",
                predicate="start_job",
                role="person",
                start=10 * place,
                end=10 * place + 9,
            ),
            filler=name,
            example=example(f"The board named {name} on Monday.", obj=name),
            confidence=0.5,
            source="Organisation appoints Person",
            reasons=[cards.Reason(evidence="a person's name", weight=1.2)],
        )
        for place, name in enumerate(["Ana Ruiz", "Denver"])
    ]
)
DOCUMENT_CARD = cards.DocumentCard(
    doc="story-8", title="A new chief", excerpt=HOSTILE.text, relevance=0.5
)
