"""Turn the names on documents into people with ids, and store them."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import resources
from textwake.loader.collection import forms, likeness, namesakes, scripts
from textwake.loader.collection.forms import Form
from textwake.loader.collection.mentions import Mentions
from textwake.loader.names import Name

UNDATED = 10_000


@contextmanager
def storing_people(con: DuckDBPyConnection) -> Iterator[None]:
    """Match the names on another thread while the block runs its SQL, then store the people."""
    scripts.run(con, "mentions")
    query = """select authors_no, position, coalesce(year, 0) as year, spellings
               from textwake_mentions order by rowid"""
    rows = con.sql(query).to_arrow_table()
    with ThreadPoolExecutor(1) as pool:
        matching = pool.submit(_identify, rows)
        if resources.current().threads == 1:
            matching.result()
        yield
    who, people = matching.result()
    with scripts.lend(con, "textwake_who", who), scripts.lend(con, "textwake_people", people):
        scripts.run(con, "store_people")


def _identify(rows: pa.Table) -> tuple[pa.Table, pa.Table]:
    """The `author_id` of each row, null where it names no one, and the people."""
    coded = rows["spellings"].dictionary_encode().combine_chunks()
    codes = coded.indices.to_numpy()
    found, form_nos = forms.gather(coded.dictionary.to_pylist(), np.bincount(codes).tolist())
    documents, positions, years = (rows[c].to_numpy() for c in ("authors_no", "position", "year"))
    order = np.lexsort((positions, documents))
    order = order[form_nos[codes[order]] >= 0]
    mentions = Mentions(found, form_nos[codes[order]], documents[order], years[order])
    _, person_nos = np.unique(namesakes.identify(mentions), return_inverse=True)
    people = _describe(mentions, person_nos)
    who = np.full(len(rows), -1)
    who[order] = person_nos
    return people.select(["author_id"]).take(pa.array(who, mask=who < 0)), people


def _describe(mentions: Mentions, person_nos: np.ndarray) -> pa.Table:
    sizes = np.bincount(person_nos)
    members: list[list[Form]] = [[] for _ in range(len(sizes))]
    n_forms = len(mentions.forms) or 1
    for pair in np.unique(person_nos * n_forms + mentions.form_nos).tolist():
        members[pair // n_forms].append(mentions.forms[pair % n_forms])
    best = list(map(_best_spelling, members))
    keys = [name.key for _, name in best]

    first_years = np.full(len(sizes), UNDATED)
    np.minimum.at(first_years, person_nos, np.where(mentions.years, mentions.years, UNDATED))

    def seniority(no: int) -> tuple[object, ...]:
        return first_years[no], -sizes[no], best[no], _ids(members[no])

    # The earliest of several namesakes keeps the plain id when later years are added.
    author_ids = [key.replace(",", "").replace(" ", "-") for key in keys]
    shared = {i for i, n in Counter(author_ids).items() if n > 1}
    seen: Counter[str] = Counter()
    for no in sorted((no for no, i in enumerate(author_ids) if i in shared), key=seniority):
        seen[author_ids[no]] += 1
        if seen[author_ids[no]] > 1:
            author_ids[no] += f".{seen[author_ids[no]]}"

    texts = {
        "author_id": author_ids,
        "name": [printed for printed, _ in best],
        "orcid": list(map(_orcid, members)),
        "name_key": keys,
    }
    columns = {column: pa.array(values, pa.string()) for column, values in texts.items()}
    return pa.table(columns | {"is_group": pa.array([n.is_group for _, n in best], pa.bool_())})


def _ids(members: list[Form]) -> list[str]:
    return sorted(i for form in members for i in form.ids)


def _orcid(members: list[Form]) -> str | None:
    if len(members) == 1 and not members[0].ids:
        return None
    return next((i.removeprefix("orcid:") for i in _ids(members) if i.startswith("orcid:")), None)


def _best_spelling(members: list[Form]) -> tuple[str, Name]:
    """The commonest with a given name in full, not all in capitals, and with its accents."""
    if len(members) == 1 and len(members[0].spellings) == 1:
        return members[0].spellings[0][:2]
    uses: dict[tuple[str, Name], int] = {}
    for form in members:
        for printed, name, n in form.spellings:
            uses[printed, name] = uses.get((printed, name), 0) + n
    most = max(uses.values())

    def merit(spelling: tuple[str, Name]) -> tuple[object, ...]:
        printed, name = spelling
        is_cased = not (printed.isupper() or printed.islower())
        has_accents = not printed.isascii() and 4 * uses[spelling] >= most
        is_full = likeness.fullness(name)[0]
        return is_full, is_cased, has_accents, uses[spelling], len(printed), spelling

    return max(uses, key=merit)
