"""Extraction cards: the doubtful claims whose answers would settle most others."""

from functools import partial

import numpy as np
from scipy import sparse
from scipy.special import logit

from patternsmith.extraction.relevance import RELEVANT
from patternsmith.index.arrays import Floats, distinct_rows, random_for
from patternsmith.learning.examples import phrase_examples
from patternsmith.learning.guided.models.roles import RoleModel
from patternsmith.learning.guided.parameters import Asking
from patternsmith.learning.guided.questions.question import Question
from patternsmith.learning.guided.ranking.forecast import Forecaster
from patternsmith.patterns.wording import in_words
from patternsmith.project.cards import MAX_EXTRACTIONS, Extraction, ExtractionCard, Reason
from patternsmith.project.topics import Claim


def extraction_question(forecaster: Forecaster) -> Question:
    model, claims = forecaster.model, forecaster.model.claims
    log_odds = logit(model.confidence.clip(1e-4, 1 - 1e-4))
    doubt = np.exp(-(((log_odds - logit(Asking.most_doubtful)) / Asking.doubt_width) ** 2) / 2)
    relevance = model.relevance[claims.document]
    doubt *= relevance * (relevance > RELEVANT) * claims.context.event_documents[claims.document]
    # Only a pattern can fill a required role.
    doubt *= ~model.roles.required[claims.role] | (claims.matches > 0)
    answered = np.zeros(claims.count)
    answered[model.judged.rows] = 1
    doubt *= 1 - answered

    # Claims that share a source, a word or a role teach each other, less with every answer.
    share = 1 / np.maximum(np.diff(claims.sources.indptr), 1)
    sources = sparse.diags_array(share) @ claims.sources.sign()
    _, words = distinct_rows(claims.role, claims.facts.word[claims.referent])
    stake = doubt * model.sample.scale / forecaster.role_mass[claims.role] / len(model.roles)

    def worth() -> Floats:
        by_source = sources @ (sources.T @ stake / (3 + sources.T @ answered) ** 1.5)
        by_word = np.bincount(words, stake) / (3 + np.bincount(words, answered)) ** 1.5
        by_role = np.bincount(claims.role, stake) / (10 + np.bincount(claims.role, answered)) ** 1.5
        total: Floats = by_source + by_word[words] + 3 * by_role[claims.role]
        return total

    random = random_for(model.state.settings.random_seed, f"extractions {model.state.step}")
    appeal = doubt * random.uniform(0.7, 1, claims.count)
    chosen: list[int] = []
    gain = 0.0
    while len(chosen) < MAX_EXTRACTIONS and appeal.any():
        values = appeal * worth()
        row = int(values.argmax())
        appeal[row] = 0
        if model.state.is_open(_claim(model, row)):
            chosen.append(row)
            answered[row] = 1
            appeal[words == words[row]] *= Asking.same_word_discount
            gain += values[row]
    return Question(Asking.doubt_worth * gain, partial(_card, model, chosen))


def _claim(model: RoleModel, row: int) -> Claim:
    index, claims = model.corpus.index, model.claims
    predicate, role = model.roles.names[claims.role[row]]
    first, doc = claims.referent[row], index.ids[claims.document[row]]
    start, end = int(index.phrase_start[first]), int(index.phrase_end[first])
    return Claim(doc=doc, predicate=predicate, role=role, start=start, end=end)


def _card(model: RoleModel, rows: list[int]) -> ExtractionCard:
    claims, extractions = model.claims, []
    for row in rows:
        hints = model.roles.hints[claims.role[row]]
        [example] = phrase_examples(
            model.corpus, claims.phrase[claims.best[[row]]], "filler", hints
        )
        claim, reasons = _claim(model, row), model.weighing.reasons(row)
        nominator = claims.nominators[claims.nominator[claims.best[row]]]
        matched = nominator.matched
        extractions.append(
            Extraction(
                claim=claim,
                filler=example.marks[0].filler,
                example=example,
                confidence=round(float(model.confidence[row]), 3),
                source=in_words(matched[0].pattern, model.state.classes)
                if matched
                else nominator.name,
                reasons=[Reason(evidence=e, weight=w) for e, w in reasons.items()],
            )
        )
    return ExtractionCard(extractions=extractions)
