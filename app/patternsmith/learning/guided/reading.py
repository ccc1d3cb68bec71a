"""Ask a reader each role's question about the likeliest passages, within a budget."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

from patternsmith.learning.guided.parameters import Teaching
from patternsmith.learning.guided.passages import Passage
from patternsmith.project.questions import tokens_left
from patternsmith.project.state import ProjectState
from patternsmith.project.teaching import ReaderAnswer, ReaderAnswered, ReadPassage


class Reader(Protocol):
    @property
    def credit(self) -> str: ...

    def cost(self, question: str, passage: str) -> int: ...

    def answer(
        self, questions_and_passages: Iterable[tuple[str, str]], /
    ) -> Iterable[Iterable[tuple[int, int, float]]]: ...


def read_on(
    reader: Reader,
    state: ProjectState,
    passages: Iterable[Passage],
    progress: Callable[[float], None] = lambda share: None,
) -> Iterator[ReaderAnswered]:
    """The first entry comes early, so that the first cards gain from it, and the last ends it.

    Questions that are equally far along are read together. Call again for any that remain.
    """
    left = tokens_left(state)
    questions = [question for question, tokens in left.items() if tokens == max(left.values())]
    budget = sum(left[question] for question in questions)
    done = {p.doc for r in state.readings if questions[0] in r.questions for p in r.passages}
    read: list[ReadPassage] = []
    spent = logged = 0

    def entry(finished_at: int | None) -> ReaderAnswered:
        return ReaderAnswered(
            credit=reader.credit,
            questions=questions,
            passages=read,
            tokens=spent - logged,
            finished_at=finished_at,
        )

    for passage in (p for p in passages if p.doc not in done):
        read.append(_ask(reader, questions, passage))
        spent += sum(reader.cost(question, passage.text) for question in questions)
        if spent >= budget:
            break
        progress(spent / budget)
        if not done and not logged and spent >= Teaching.early_share * budget:
            yield entry(None)
            read, logged = [], spent
    yield entry(state.document_count)


def _ask(reader: Reader, questions: list[str], passage: Passage) -> ReadPassage:
    doc, offset, text = passage
    answers = [
        ReaderAnswer(number, offset + start, offset + end, round(probability, 3))
        for number, found in enumerate(reader.answer((q, text) for q in questions))
        for start, end, probability in found
        if probability >= Teaching.least_probability
    ]
    return ReadPassage(doc, offset, offset + len(text), answers)
