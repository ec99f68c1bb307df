"""Test each phrase's share of the documents for a trend, other things being equal."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array
from scipy.special import ndtri

FALSE_ALARMS = 0.05  # the chance that any phrase passes without having changed
# What has passed the test need only stay plain to see in the further checks.
CONFIRMING_Z = 2


class Trend(NamedTuple):
    z: np.ndarray  # standard errors from no trend; negative for a fall
    change: np.ndarray  # of the fitted share from first to last, as a multiple of the mean share


def ranks(period_no: np.ndarray) -> np.ndarray:
    """Time as the share of documents that came before, so that stray early ones weigh little."""
    sizes = np.bincount(period_no)
    return ((sizes.cumsum() - sizes / 2) / len(period_no))[period_no]


def trend(has: csc_array, time: np.ndarray, stratum: np.ndarray) -> Trend:
    """Mantel's test: the Cochran-Armitage test of trend, comparing only within each stratum."""
    _, stratum, sizes = np.unique(stratum, return_inverse=True, return_counts=True)
    centered = time - (np.bincount(stratum, time) / sizes)[stratum]
    centered[np.abs(centered) < 1e-9] = 0  # rounding, in a stratum of one period
    spread = np.bincount(stratum, centered**2)
    score = centered @ has
    users = counts_by(has, stratum).astype(np.float64)
    weights = spread / np.maximum(sizes * (sizes - 1), 1)
    variance = (weights * sizes) @ users - weights @ users.power(2)
    z = np.divide(score, np.sqrt(np.abs(variance)), out=np.zeros(len(score)), where=variance > 1e-9)
    expected_spread = (spread / sizes) @ users
    change = np.divide(score, expected_spread, out=np.zeros(len(score)), where=expected_spread > 0)
    return Trend(z, change)


def design_effect(has: csc_array, parent_no: np.ndarray) -> np.ndarray:
    """Kish's: how many passages are worth one independent document, for each phrase."""
    sizes = np.bincount(parent_no).astype(float)
    if sizes.max() == 1:
        return np.ones(has.shape[1])
    users = counts_by(has, parent_no).astype(np.float64)
    n_users = users.sum(axis=0)
    share = n_users / len(parent_no)
    spread = users.power(2).sum(axis=0) - 2 * share * (sizes @ users) + share**2 * (sizes @ sizes)
    return np.maximum(spread / np.maximum(n_users * (1 - share), 1), 1)


def counts_by(has: csc_array, group: np.ndarray) -> csr_array:
    """A row for each group, with how many of its documents have each phrase."""
    ones = np.ones(len(group), np.float32)
    members = csc_array((ones, group, np.arange(len(group) + 1)), (group.max() + 1, len(group)))
    return members @ has


def critical_z(n_tests: int) -> float:
    """Bonferroni's bound, in either direction."""
    return float(-ndtri(FALSE_ALARMS / 2 / n_tests))


def z_without_one_period(users: np.ndarray, sizes: np.ndarray, sign: np.ndarray) -> np.ndarray:
    """The least z in the direction of `sign` that remains without any one period but the last.

    `users` has a row for each period and a column for each phrase. The last period is spared,
    since whatever is new is found in it alone.
    """
    time = ((sizes.cumsum() - sizes / 2) / sizes.sum())[:, None]
    sizes = sizes[:, None]

    def rest(values: np.ndarray) -> np.ndarray:
        return (values.sum(axis=0) - values)[:-1]

    n, share = rest(sizes), rest(users) / rest(sizes)
    score = rest(users * time) - share * rest(sizes * time)
    spread = rest(sizes * time**2) - rest(sizes * time) ** 2 / n
    deviation = np.sqrt(np.maximum(share * (1 - share) * spread, 1e-9))
    return (sign * score / deviation).min(axis=0)
