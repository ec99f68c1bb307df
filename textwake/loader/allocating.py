"""How a load takes and frees memory."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa

RARELY = 1_000_000  # new objects between two collections of garbage
NEVER = 0


@contextmanager
def quickly(collecting: int = RARELY) -> Iterator[None]:
    """A load makes millions of small objects, few in cycles; scanning them doubles its time.

    Arrow's own allocator has the system clear huge pages for each batch, which takes a tenth more.
    """
    thresholds, pool = gc.get_threshold(), pa.default_memory_pool()
    gc.set_threshold(collecting)
    pa.set_memory_pool(pa.system_memory_pool())
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        pa.set_memory_pool(pool)
