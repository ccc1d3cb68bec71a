"""The paper's equations, over a pattern-by-document matrix of ones and zeros."""

import numpy as np

from patternsmith.index.arrays import Floats, Sparse

ALPHA = 0.1
BETA = 2.0


def support_and_precision(matches: Sparse, relevance: Floats) -> tuple[Floats, Floats]:
    """Sup(p), and Prec(p) of equation 2."""
    support = matches @ relevance
    return support, support / np.maximum(np.diff(matches.indptr), 1)


def scores(matches: Sparse, relevance: Floats, corpus_size: int) -> Floats:
    """Equation 1, and 0 for a candidate that is too frequent or has too little support."""
    support, precision = support_and_precision(matches, relevance)
    within_limits = (np.diff(matches.indptr) <= ALPHA * corpus_size) & (support >= BETA)
    return np.where(within_limits, precision * np.log(np.maximum(support, 1)), 0)


def conjunctive_update(accepted: Sparse, relevance: Floats) -> Floats:
    """Equations 3 and 4: the mean relevance of the documents that match all that this one does."""
    by_document = accepted.T.tocsr()
    sizes = np.diff(by_document.indptr)
    shared = (by_document @ accepted).tocoo()
    matches_all = shared.data == sizes[shared.row]
    rows, columns = shared.row[matches_all], shared.col[matches_all]
    totals = np.bincount(rows, relevance[columns], len(relevance))
    counts = np.bincount(rows, minlength=len(relevance))
    updated: Floats = np.maximum(relevance, totals / np.maximum(counts, 1))
    return updated


def disjunctive_update(accepted: Sparse, relevance: Floats) -> Floats:
    """Equation 5: each pattern votes with its precision, weighted by the log of its support."""
    support, precision = support_and_precision(accepted, relevance)
    weights = np.log(np.maximum(support, 1))
    if not weights.any():
        return np.zeros_like(relevance)
    log_doubt = np.log(np.maximum(1 - precision, np.finfo(float).tiny))
    updated: Floats = 1 - np.exp(accepted.T @ (weights * log_doubt) / weights.max())
    return updated
