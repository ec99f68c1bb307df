"""Turn the names on documents into people with ids, and store them."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake import database
from textwake.loader.collection import author_ids, forms, likeness, namesakes, scratch
from textwake.loader.collection.author_ids import FormerId
from textwake.loader.collection.forms import Form
from textwake.loader.collection.mentions import Mentions
from textwake.loader.collection.scratch import SCRIPTS
from textwake.loader.fields import offices
from textwake.loader.names import Name
from textwake.loader.record import OWN_ID

UNDATED = 10_000  # a year after all others
NO_ONE = -1
# Indexes drop accents, so a spelling with them wins with this share of the commonest one's uses.
SHARE_WITH_ACCENTS = 0.25


@contextmanager
def storing_people(con: DuckDBPyConnection) -> Iterator[None]:
    """Match the names on another thread while the block runs its SQL, then store the people."""
    SCRIPTS.run(con, "mentions")
    query = "select * exclude (doc_id, printed_name) from textwake_mentions order by mention_no"
    rows = con.sql(query).to_arrow_table()
    former_names = con.sql("from textwake_former_names").to_arrow_table()
    with scratch.meanwhile(_identify, rows, former_names) as matching:
        yield
    who, people, aliases = matching.result()
    with (
        database.registered(con, "textwake_who", who),
        database.registered(con, "textwake_people", people),
        database.registered(con, "textwake_former", aliases),
    ):
        SCRIPTS.run(con, "store_people")


def _identify(rows: pa.Table, former_names: pa.Table) -> tuple[pa.Table, pa.Table, pa.Table]:
    """The `author_id` of each row that names someone, the people, and the ids of earlier loads."""
    coded = rows["spellings"].dictionary_encode().combine_chunks()
    codes = coded.indices.to_numpy()
    found, form_nos = forms.gather(coded.dictionary.to_pylist(), np.bincount(codes).tolist())
    named = np.flatnonzero(form_nos[codes] >= 0)
    mentions = Mentions(found, form_nos[codes[named]], rows.take(named))
    _, person_nos = np.unique(namesakes.identify(mentions), return_inverse=True)

    person_of_row = np.full(len(rows), NO_ONE)
    person_of_row[named] = person_nos
    former = _former_ids(former_names, person_of_row)
    people = _describe(mentions, person_nos, former)
    ids = people["author_id"]
    who = pa.table({"mention_no": named, "author_id": ids.take(person_nos)})
    aliases = {
        "alias": pa.array([old.author_id for old in former], pa.string()),
        "author_id": ids.take(pa.array([old.person_no for old in former], pa.int64())),
    }
    return who, people, pa.table(aliases)


def _former_ids(former_names: pa.Table, person_of_row: np.ndarray) -> list[FormerId]:
    """Each former id leads to whoever now has most of its names, or else the earliest of them."""
    person_nos = person_of_row[former_names["mention_no"].to_numpy()]
    votes = (
        former_names.append_column("person_no", pa.array(person_nos))
        .filter(person_nos != NO_ONE)
        .group_by(list(FormerId._fields))
        .aggregate([("mention_no", "count"), ("mention_no", "min")])
        .sort_by([("mention_no_count", "ascending"), ("mention_no_min", "descending")])
    )
    candidates = map(FormerId, *(votes[field].to_pylist() for field in FormerId._fields))
    return list({old.author_id: old for old in candidates}.values())  # the last of each wins


def _describe(mentions: Mentions, person_nos: np.ndarray, former: list[FormerId]) -> pa.Table:
    sizes = np.bincount(person_nos)
    members: list[list[Form]] = [[] for _ in range(len(sizes))]
    n_forms = len(mentions.forms) or 1
    pairs = np.sort(person_nos * n_forms + mentions.form_nos)
    for pair in pairs[np.diff(pairs, prepend=-1) > 0].tolist():
        members[pair // n_forms].append(mentions.forms[pair % n_forms])
    best = list(map(_best_spelling, members))
    keys = [name.key for _, name in best]

    first_years = np.full(len(sizes), UNDATED)
    np.minimum.at(first_years, person_nos, np.where(mentions.years, mentions.years, UNDATED))
    _, first_mentions = np.unique(person_nos, return_index=True)

    def seniority(no: int) -> tuple[object, ...]:
        return first_years[no], -sizes[no], best[no], _ids(members[no]), first_mentions[no]

    identified = np.unique(person_nos[mentions.has_id]).tolist()
    own = _by_scheme(OWN_ID, identified, members)
    orcids = _by_scheme("orcid:", identified, members)
    texts = {
        "author_id": author_ids.assign(own, list(map(author_ids.stem, keys)), former, seniority),
        "name": list(map(_display_name, best)),
        "orcid": list(map(orcids.get, range(len(members)))),
        "name_key": keys,
    }
    columns = {column: pa.array(values, pa.string()) for column, values in texts.items()}
    return pa.table(columns | {"is_group": pa.array([n.is_group for _, n in best], pa.bool_())})


def _display_name(spelling: tuple[str, Name]) -> str:
    printed, name = spelling
    may_have_office = printed.count(" ") > 1 and not name.is_group
    return offices.bare_name(printed) if may_have_office else printed


def _ids(members: list[Form]) -> list[str]:
    return sorted(i for form in members for i in form.ids)


def _by_scheme(scheme: str, person_nos: list[int], members: list[list[Form]]) -> dict[int, str]:
    """The first id of this scheme, for each of these people who has one."""
    return {
        no: known_id.removeprefix(scheme)
        for no in person_nos
        for known_id in reversed(_ids(members[no]))
        if known_id.startswith(scheme)
    }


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
        has_accents = not printed.isascii() and uses[spelling] >= SHARE_WITH_ACCENTS * most
        is_full = likeness.fullness(name)[0]
        return is_full, is_cased, has_accents, uses[spelling], len(printed), spelling

    return max(uses, key=merit)
