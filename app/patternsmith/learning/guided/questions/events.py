"""Event cards: the event whose passage holds most that the model is unsure of."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

import numpy as np

from patternsmith.extraction.corrections.cards import event_card
from patternsmith.extraction.corrections.overlay import Corrections
from patternsmith.extraction.extractor import Extractor
from patternsmith.index.arrays import Ints, best_first, random_for
from patternsmith.learning.guided.models.roles import RoleModel
from patternsmith.learning.guided.parameters import Asking
from patternsmith.learning.guided.questions.question import Question
from patternsmith.patterns.base import PatternBase
from patternsmith.project.cards import EventCard
from patternsmith.project.topics import EventTopic


def event_question(model: RoleModel, base_for: Callable[[Ints], PatternBase]) -> Question:
    asked = sum(kind == "event" for kind, _ in model.state.history)
    gain = Asking.event_worth * 0.5 ** (asked / Asking.events_to_halve)
    return Question(gain, partial(_card, model, base_for))


def _card(model: RoleModel, base_for: Callable[[Ints], PatternBase]) -> EventCard | None:
    """The event is extracted as the table's are, so that the card is about that very row."""
    state, corrections = model.state, Corrections(model.state)
    for position in islice(_most_telling(model), Asking.documents_tried):
        extractor = Extractor(base_for(np.array([position])))
        [document] = model.corpus.read([position])
        rows = corrections.apply(document, extractor.read(document).events())
        for row in sorted(rows, key=lambda row: -row.confidence):
            if state.is_open(EventTopic(event=row.id)):
                return event_card(document, row, rows)
    return None


def _most_telling(model: RoleModel) -> Iterator[int]:
    """Documents that state an event, by the doubt in their claims, with some chance in it."""
    claims, index, state = model.claims, model.corpus.index, model.state
    chance = model.confidence
    doubt = np.bincount(claims.document, chance**2 * (1 - chance), index.size)
    stated = claims.context.event_documents.copy()
    stated[claims.document[model.judged.rows]] = False
    random = random_for(state.settings.random_seed, f"events {state.step}")
    luck = random.uniform(Asking.least_luck, 1, index.size)
    return best_first(
        stated * doubt.clip(max=Asking.most_doubt_shown) * luck * (model.relevance > 0)
    )
