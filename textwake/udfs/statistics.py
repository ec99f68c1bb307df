"""Quantiles, which SQL lacks."""

import numpy as np
import pyarrow as pa


def t_quantile(probability: pa.ChunkedArray, freedom: pa.ChunkedArray) -> pa.Array:
    """Student's t. Null unless 0 < probability < 1 and the degrees of freedom are positive."""
    from scipy.special import stdtrit

    pairs = probability.to_numpy() + 1j * freedom.to_numpy()
    # The inverse is costly, and a column of authors repeats a few sample sizes.
    distinct, at = np.unique(pairs, return_inverse=True)
    quantiles = stdtrit(distinct.imag, distinct.real)[at]
    return pa.array(quantiles, mask=~np.isfinite(quantiles) | ~(pairs.real > 0))
