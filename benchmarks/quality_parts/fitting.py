"""Set what `guided` sees at one step beside an answer key, and fit its logistic models to that."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from patternsmith.evaluation.key import Key
from patternsmith.extraction.evidence import Evidence
from patternsmith.index.arrays import Floats, Ints, incidence
from patternsmith.learning.guided.learner import Guided
from patternsmith.learning.guided.parameters import Fitted
from patternsmith.learning.guided.questions.words import count_words, word_features
from patternsmith.learning.logistic import fit_with_prior

EXAMPLES_OF_A_CORPUS = 2000
# Each corpus and each role departs from the shared weights, as a project's own answers let it.
# Without that, a feature would be paid for telling an easy corpus from a hard one.
SHARED_SPREAD, CORPUS_SPREAD, ROLE_SPREAD = 1.0, 0.3, 0.6
LEAST_CLAIMED = np.log(0.03)
# Reason gives these, and the corpora hardly can. A claim is no likelier than its document. A title
# shares its holder's wording, which speaks for another role and has to be outweighed. A boat is
# no suspect, however often it is detained.
REASONED = {Evidence.RELEVANCE: 1.0, Evidence.TITLE: 2.0, Evidence.NOT_A_PERSON: -1.5}
REASONED_SPREAD = 0.1


@dataclass(frozen=True)
class Examples:
    model: str
    """A field of `Fitted`."""
    features: dict[str, Floats]
    targets: Floats
    importance: Floats
    roles: Ints


def truth_table(learner: Guided, key: Key) -> Floats:
    """Role by phrase: whether the key has what would be extracted for it."""
    index, roles = learner.index, learner.role_model.roles
    truth = np.zeros((len(roles), len(index.head)))
    for position, document in enumerate(learner.corpus.read(range(index.size))):
        for number, (_, role) in enumerate(roles.names):
            names, first = roles.hints[number].names_taken, index.first_phrase[position]
            for place, phrase in enumerate(document.parse.phrases, first):
                text = document.text_of(document.filler_for(phrase, names))
                truth[number, place] = key.has_role(document.id, role, text)
    return truth


def examples_at(learner: Guided, truth: Floats) -> list[Examples]:
    return [_of_claims(learner, truth), *_of_slots(learner, truth), *_of_words(learner, truth)]


def fit(by_corpus: Iterable[list[Examples]]) -> Fitted:
    corpora = list(by_corpus)
    return Fitted(**{name: _fit_model(name, corpora) for name in Fitted.model_fields})


def _of_claims(learner: Guided, truth: Floats) -> Examples:
    model, claims = learner.role_model, learner.role_model.claims
    rows = np.flatnonzero(claims.context.event_documents[claims.document])
    right = truth[claims.role[rows], claims.phrase[claims.best[rows]]]
    name = "taught_evidence" if model.taught.is_taught.any() else "evidence"
    return Examples(name, model.prior.features(rows), right, np.ones(len(rows)), claims.role[rows])


def _of_slots(learner: Guided, truth: Floats) -> Iterable[Examples]:
    forecaster = learner.forecaster
    for candidates in learner.candidates:
        tallies, counts = sum(forecaster.tallies_of(candidates)), candidates.filler_counts
        features = forecaster.features(tallies, counts, candidates.trigger)
        precision = (candidates.fillers.T @ truth.T) / np.maximum(counts, 1)[:, None]
        # Hopeless slots are never asked about, and are so many that they would set the weights.
        kept = features["claimed for the role"] > LEAST_CLAIMED
        shape, weight = kept.shape, np.log1p(counts)[:, None] * kept
        chosen = {name: np.broadcast_to(values, shape)[kept] for name, values in features.items()}
        yield Examples("slot_precision", chosen, precision[kept], weight[kept], kept.nonzero()[1])


def _of_words(learner: Guided, truth: Floats) -> Iterable[Examples]:
    model = learner.role_model
    counts = count_words(model)
    for role in (role for role, hints in enumerate(model.roles.hints) if hints.words):
        features = word_features(learner.forecaster, counts, role)
        right = truth[role, model.sample.phrases[counts.places]]
        precision = np.bincount(counts.word_of, right) / np.bincount(counts.word_of)
        kept = (counts.documents >= 2) & (features["claimed for the role"] > LEAST_CLAIMED)
        chosen = {name: values[kept] for name, values in features.items()}
        weight, roles = np.log(counts.documents[kept]), np.full(kept.sum(), role)
        yield Examples("word_precision", chosen, precision[kept], weight, roles)


def _fit_model(name: str, corpora: list[list[Examples]]) -> dict[str, float]:
    groups = list(filter(None, ([e for e in corpus if e.model == name] for corpus in corpora)))
    names = list(dict.fromkeys(["baseline", *groups[0][0].features]))
    tables, by_role, targets, importance = [], [], [], []
    for examples in groups:
        roles = np.concatenate([e.roles for e in examples])
        columns = [np.concatenate([e.features[n] for e in examples]) for n in names[1:]]
        tables.append(sparse.csr_array(np.column_stack([np.ones(len(roles)), *columns])))
        by_role.append(incidence(np.arange(len(roles)), roles, (len(roles), roles.max() + 1)))
        targets += [e.targets for e in examples]
        weight = np.concatenate([e.importance for e in examples])
        importance.append(weight * EXAMPLES_OF_A_CORPUS / weight.sum())
    blocks = sparse.vstack(tables), sparse.block_diag(tables), sparse.block_diag(by_role)
    spread = np.repeat([SHARED_SPREAD, CORPUS_SPREAD, ROLE_SPREAD], [b.shape[1] for b in blocks])
    mean = np.zeros(len(spread))
    for place, feature in enumerate(names):
        if feature in REASONED:
            mean[place], spread[place] = REASONED[feature], REASONED_SPREAD
    weights = fit_with_prior(
        sparse.hstack(blocks, format="csr"),
        np.concatenate(targets),
        mean,
        spread,
        importance=np.concatenate(importance),
    )
    return dict(zip(names, weights.round(2).tolist(), strict=False))
