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
    ceiling: Floats | float = 1.0,
    slip: float = 0.0,
) -> Floats:
    """The likeliest weights, each normal beforehand with the given mean and spread.

    A yes has the chance `ceiling * expit(features @ weights)`, and an answer is wrong with the
    chance `slip`.
    """
    if not len(answers):
        return mean
    scale = ceiling * (1 - 2 * slip)
    transposed = features.T

    def cost(steps: Floats) -> tuple[float, Floats]:
        chance = expit(features @ (mean + spread * steps))
        yes = np.clip(slip + scale * chance, 1e-9, 1 - 1e-9)
        misfit = -(answers @ np.log(yes) + (1 - answers) @ np.log(1 - yes))
        slope = (yes - answers) / (yes * (1 - yes)) * scale * chance * (1 - chance)
        return misfit + steps @ steps / 2, spread * (transposed @ slope) + steps

    result = minimize(cost, np.zeros(len(mean)), jac=True, method="L-BFGS-B", tol=1e-6)
    weights: Floats = mean + spread * result.x
    return weights
