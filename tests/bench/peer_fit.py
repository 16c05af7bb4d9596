"""The event fit as scikit-learn's logistic regression."""

import copy
import math
import warnings

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from tests.bench.figures import seconds

SCALE = math.log(10) / 400
SOLVERS = "lbfgs", "newton-cg", "liblinear", "sag"


def problem(games, players, games_per_pair):
    """Per-pair totals, as ours are, entered once for each label that they have."""
    first, second, outcome = np.array([game.duel[:3] for game in games]).T
    keys = (np.minimum(first, second) * players + np.maximum(first, second)).astype(int)
    pairs, pair = np.unique(keys, return_inverse=True)
    met, scored = (
        np.bincount(pair),
        np.bincount(pair, np.where(first < second, outcome, 1 - outcome)),
    )
    weights = np.concatenate([scored, met - scored]) * np.tile(
        np.minimum(1, games_per_pair / met), 2
    )
    rows, columns = np.tile(np.arange(len(pairs)), 2), np.concatenate(np.divmod(pairs, players))
    signs = np.repeat([1.0, -1.0], len(pairs))
    design = sparse.csr_matrix((signs, (rows, columns)), (len(pairs), players))
    used = weights > 0
    return (
        sparse.vstack([design, design]).tocsr()[used],
        np.repeat([1, 0], len(pairs))[used],
        weights[used],
    )


def fastest(before, after, system, exact, within):
    """The quickest warm-started solver, each at the loosest tolerance that is accurate enough.

    Gives its name, and a function that times it once. Building its matrices is not timed.
    """
    warnings.simplefilter("ignore")
    settled = LogisticRegression(
        C=(system.sigma * SCALE) ** 2, fit_intercept=False, solver="newton-cg", tol=1e-12
    ).fit(*before)

    def refit(solver, tolerance):
        options = {"solver": solver, "tol": tolerance, "warm_start": True, "max_iter": 500}
        model = copy.deepcopy(settled).set_params(**options)
        return seconds(lambda: model.fit(*after)), system.start + model.coef_[0] / SCALE

    found = []
    for solver in SOLVERS:
        for tolerance in np.logspace(-2, -14, 25):
            took, ratings = refit(solver, tolerance)
            if np.abs(ratings - exact).max() <= within:
                found.append(
                    (min(refit(solver, tolerance)[0] for _ in range(5)), solver, tolerance)
                )
                break
            if found and took > 2 * min(found)[0]:
                break
    _, solver, tolerance = min(found)
    return solver, lambda: refit(solver, tolerance)[0]
