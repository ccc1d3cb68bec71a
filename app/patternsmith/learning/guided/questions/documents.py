"""Document cards: the story nearest the boundary of relevance, whose label best places it."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

import numpy as np

from patternsmith.index.arrays import Flags, Floats
from patternsmith.learning.corpus import Corpus
from patternsmith.learning.examples import title_of
from patternsmith.learning.guided.questions.question import Question
from patternsmith.project.cards import DocumentCard
from patternsmith.project.state import ProjectState
from patternsmith.project.topics import DocumentTopic

EXCERPT_LENGTH = 1500


def document_question(
    corpus: Corpus, state: ProjectState, relevance: Floats, unknown: Flags, worth: float
) -> Iterator[Question]:
    """`worth` is that of the first label. It falls with each one given."""
    unlabelled = np.flatnonzero(unknown & corpus.index.is_first_copy)
    distance = np.abs(relevance[unlabelled] - 0.5).round(4)
    nearest = (int(p) for p in unlabelled[np.argsort(distance, kind="stable")])
    askable = (p for p in nearest if state.is_open(DocumentTopic(doc=corpus.index.ids[p])))
    for position in islice(askable, 1):
        if (doubt := 4 * relevance[position] * (1 - relevance[position])) > 0.3:
            gain = worth * doubt * 3 / (3 + len(state.labels))
            yield Question(gain, partial(_card, corpus, position, float(relevance[position])))


def _card(corpus: Corpus, position: int, relevance: float) -> DocumentCard:
    [document] = corpus.read([position])
    excerpt, title = document.text[:EXCERPT_LENGTH], title_of(document)
    return DocumentCard(
        doc=document.id, title=title, excerpt=excerpt, relevance=round(relevance, 3)
    )
