"""Extraction cards: the doubtful claims whose answers would settle most others."""

from functools import partial

import numpy as np
from scipy import sparse
from scipy.special import logit

from patternsmith.extraction.extractor import REASONS_KEPT
from patternsmith.extraction.relevance import RELEVANT
from patternsmith.index.arrays import Floats, distinct_rows, random_for
from patternsmith.learning.examples import phrase_examples
from patternsmith.learning.guided.outlook import Outlook
from patternsmith.learning.guided.question import Question
from patternsmith.learning.guided.roles import RoleModel
from patternsmith.patterns.wording import in_words
from patternsmith.project.cards import MAX_EXTRACTIONS, Extraction, ExtractionCard, Reason
from patternsmith.project.topics import Claim

MOST_DOUBTFUL, DOUBT_WIDTH = 0.38, 1.2
SAME_WORD = 0.5
# Turns doubt settled into points of F.
WORTH = 6.0


def extraction_question(outlook: Outlook) -> Question:
    model, claims = outlook.model, outlook.model.claims
    log_odds = logit(model.confidence.of_claims.clip(1e-4, 1 - 1e-4))
    doubt = np.exp(-(((log_odds - logit(MOST_DOUBTFUL)) / DOUBT_WIDTH) ** 2) / 2)
    doubt *= claims.relevance * (claims.relevance > RELEVANT)
    answered = np.zeros(claims.count)
    answered[model.confidence.judged.rows] = 1
    doubt *= 1 - answered

    # Claims that share a source, a word or a role teach each other, less with every answer.
    share = 1 / np.maximum(np.diff(claims.by_source.indptr), 1)
    sources = sparse.diags_array(share) @ claims.by_source
    _, words = distinct_rows(claims.role, claims.word)
    stake = doubt * model.focus.scale / outlook.role_mass[claims.role] / len(model.roles)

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
            appeal[words == words[row]] *= SAME_WORD
            gain += values[row]
    return Question(WORTH * gain, partial(_card, model, chosen))


def _claim(model: RoleModel, row: int) -> Claim:
    index, claims = model.corpus.index, model.claims
    predicate, role = model.roles[claims.role[row]]
    first, doc = claims.first_mention[row], index.ids[claims.document[row]]
    start, end = int(index.phrase_start[first]), int(index.phrase_end[first])
    return Claim(doc=doc, predicate=predicate, role=role, start=start, end=end)


def _card(model: RoleModel, rows: list[int]) -> ExtractionCard:
    claims, extractions = model.claims, []
    for row in rows:
        hints = model.fit.hints[claims.role[row]]
        [example] = phrase_examples(model.corpus, claims.best_phrase[[row]], "filler", hints)
        claim, pattern = _claim(model, row), claims.sources[claims.best_source[row]].pattern
        reasons = sorted(model.confidence.reasons(row).items(), key=lambda pair: -abs(pair[1]))
        extractions.append(
            Extraction(
                claim=claim,
                filler=example.marks[0].filler,
                example=example,
                confidence=round(float(model.confidence.of_claims[row]), 3),
                source=in_words(pattern, model.state.classes)
                if pattern
                else f"a word in the classes of {claim.role}",
                reasons=[Reason(evidence=e, weight=round(w, 2)) for e, w in reasons[:REASONS_KEPT]],
            )
        )
    return ExtractionCard(extractions=extractions)
