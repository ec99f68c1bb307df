"""What all dense spaces share."""

import numpy as np

# The projection of a unit vector that is shorter than this is rounding error, with no direction.
SHORTEST = 1e-4


def unit_rows(vectors: np.ndarray, shortest: float = SHORTEST) -> np.ndarray:
    """Scale the rows to unit length, in place. Those with no direction become zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    vectors /= np.where(lengths > shortest, lengths, np.inf)[:, None]
    return vectors
