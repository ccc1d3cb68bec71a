"""What a project takes in from outside its log: new parses, new documents and rivals' relevance.

Each comes in as an entry, so that the log alone decides the cards.
"""

import numpy as np
from sqlalchemy import Connection

from patternsmith.project.log import DocumentsTaken, ParsesRenewed
from patternsmith.project.questions import tokens_left, trials_are_due
from patternsmith.project.rivals import RivalsRead
from patternsmith.project.state import ProjectState
from patternsmith.store import corpora, imports, jobs, projects, steps
from patternsmith.store.projects import Action

SYSTEM = "patternsmith"
# While files are still being parsed, a project starts on this many documents, or on as many as
# hold this much text, which takes two cores about four seconds.
FIRST_DOCUMENTS = 1000
FIRST_CHARACTERS = 250_000
ENOUGH_TO_READ = 5000
# The rivals' relevance is logged again only once it has moved by this share of its total.
RIVALS_DRIFT = 0.05


def offer_documents(db: Connection, corpus_id: int) -> None:
    """Queue a step for each project that has no card open and would take the new documents in."""
    for project_id, taken in steps.without_card(db, corpus_id).items():
        if new_documents(db, corpus_id, taken):
            jobs.request(db, "step", project_id)


def new_parses(
    db: Connection, corpus_id: int, state: ProjectState, *, card_stays: bool = False
) -> list[Action]:
    corpus = corpora.find(db, corpus_id)
    if corpus and state.document_count and corpus.parse_version != state.parse_version:
        return [ParsesRenewed(parse_version=corpus.parse_version, card_stays=card_stays)]
    return []


def new_documents(
    db: Connection, corpus_id: int, taken: int, *, at_once: bool = False
) -> list[Action]:
    """Taking documents in rebuilds the index, so during an import it waits for them to double."""
    corpus = corpora.find(db, corpus_id)
    if corpus is None or corpus.document_count <= taken:
        return []
    running = [] if at_once else imports.of_corpus(db, corpus_id, "running")
    enough = corpus.document_count >= (2 * taken or FIRST_DOCUMENTS)
    if running and not (taken or enough):
        enough = corpora.characters(db, corpus_id) >= FIRST_CHARACTERS
    taking = DocumentsTaken(count=corpus.document_count, parse_version=corpus.parse_version)
    return [taking] if enough or not running else []


def passages_are_due(db: Connection, corpus_id: int, state: ProjectState) -> bool:
    """The reader's budget is not spent on the first few documents of a corpus that is arriving."""
    if not tokens_left(state):
        return False
    if state.document_count >= ENOUGH_TO_READ:
        return True
    corpus = corpora.find(db, corpus_id)
    has_all = corpus is not None and corpus.document_count <= state.document_count
    return has_all and not imports.of_corpus(db, corpus_id, "running")


def reader_is_due(db: Connection, corpus_id: int, state: ProjectState) -> bool:
    return trials_are_due(state) or passages_are_due(db, corpus_id, state)


def new_rival_relevance(db: Connection, corpus_id: int, state: ProjectState) -> list[Action]:
    """The last reading stands if the rivals are not here, as in a restored archive."""
    named = (projects.find(db, name) for name in state.settings.rivals)
    rivals = [rival for rival in named if rival and rival.corpus_id == corpus_id]
    if not rivals:
        return []
    total = np.zeros(state.document_count)
    for rival in rivals:
        # A rival may have taken in more documents than this project, or fewer.
        relevance = steps.relevance(db, rival.id)[: len(total)]
        total[: len(relevance)] += relevance
    reading, before = RivalsRead.of(total), state.rival_relevance
    moved = np.abs(reading.relevance(len(total)) - before).sum()
    return [reading] if moved > RIVALS_DRIFT * before.sum() else []
