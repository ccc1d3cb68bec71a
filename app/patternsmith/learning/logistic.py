"""Logistic regression that starts from beliefs, since answers are few."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from patternsmith.index.arrays import Floats, Sparse


def predict(features: dict[str, Floats], weights: dict[str, float]) -> Floats:
    """The chances that a logistic model gives. The weight called "baseline" is its intercept."""
    log_odds = sum(weights[name] * values for name, values in features.items())
    chances: Floats = expit(weights["baseline"] + log_odds)
    return chances


def fit_with_prior(
    features: Sparse,
    answers: Floats,
    mean: Floats,
    spread: Floats,
    *,
    slip: float = 0.0,
    importance: Floats | float = 1.0,
    tolerance: float = 1e-6,
) -> Floats:
    """The likeliest weights, each normal beforehand with the given mean and spread.

    A yes has the chance `expit(features @ weights)`, and an answer is wrong with the
    chance `slip`. `importance` is how many answers each one counts for.
    """
    if not len(answers):
        return mean
    scale = 1 - 2 * slip
    transposed = features.T

    def cost(steps: Floats) -> tuple[float, Floats]:
        chance = expit(features @ (mean + spread * steps))
        yes = np.clip(slip + scale * chance, 1e-9, 1 - 1e-9)
        misfit = -np.sum(importance * (answers * np.log(yes) + (1 - answers) * np.log(1 - yes)))
        slope = importance * (yes - answers) / (yes * (1 - yes)) * scale * chance * (1 - chance)
        return misfit + steps @ steps / 2, spread * (transposed @ slope) + steps

    result = minimize(cost, np.zeros(len(mean)), jac=True, method="L-BFGS-B", tol=tolerance)
    weights: Floats = mean + spread * result.x
    return weights


def own_pull(features: Sparse, answers: Floats, weights: Floats, spread: Floats) -> Floats:
    """How far each answer has moved its own log-odds, taking the weights to be independent."""
    chance, squares = expit(features @ weights), features.multiply(features)
    variance = chance * (1 - chance)
    leverage = squares @ (1 / (squares.T @ variance + spread**-2))
    pull: Floats = (answers - chance) * leverage / (1 - variance * leverage).clip(0.5)
    return pull
