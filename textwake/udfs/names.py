"""A key for joining an outside table of people to `wake.authors`."""

import pyarrow as pa


def name_key(names: pa.ChunkedArray) -> pa.Array:
    from textwake.loader import names as loader_names

    distinct = names.combine_chunks().dictionary_encode()
    keys = [loader_names.name_key(name) for name in distinct.dictionary.to_pylist()]
    return pa.array(keys, pa.string()).take(distinct.indices)
