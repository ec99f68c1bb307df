"""Turn the names on documents into people with ids, and store them."""

import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from textwake.loader import names
from textwake.loader.collection import namesakes, scripts
from textwake.loader.collection.namesakes import Form
from textwake.loader.names import Name

Spelling = tuple[str, Name]  # as printed, and as read


def store_people(con: DuckDBPyConnection) -> None:
    scripts.run(con, "mentions")
    rows = con.sql(
        """select authors_no, position, coalesce(year, 0) as year, spellings
           from textwake_mentions order by rowid"""
    ).to_arrow_table()
    coded = rows["spellings"].combine_chunks().dictionary_encode()
    entries = [_read(text) for text in coded.dictionary.to_pylist()]
    entry_nos = coded.indices.to_numpy()
    uses = np.bincount(entry_nos, minlength=len(entries)).tolist()
    forms, form_nos = _forms(entries, uses)
    documents, years = rows["authors_no"].to_numpy(), rows["year"].to_numpy()

    named = np.flatnonzero(form_nos[entry_nos] >= 0)
    named = named[np.lexsort((rows["position"].to_numpy()[named], documents[named]))]
    mentions = namesakes.Mentions(forms, form_nos[entry_nos[named]], documents[named], years[named])
    person_nos, people = _describe(mentions, namesakes.identify(mentions))

    who = np.full(len(rows), -1)
    who[named] = person_nos
    ids = pa.table({"author_id": people["author_id"].take(pa.array(who, mask=who < 0))})
    with scripts.lend(con, "textwake_who", ids), scripts.lend(con, "textwake_people", people):
        scripts.run(con, "store_people")


def _read(text: str) -> tuple[list[Spelling], list[str]]:
    """The names and ids that a document's records give for one of its authors."""
    spellings: list[Spelling] = []
    ids = []
    for entry in text.split("\x1e"):
        printed, orcid, source_id, group = entry.split("\x1f")
        name = names.parse(printed, bool(group))
        if name is None and not spellings:
            break
        # Another record may list the authors in another order.
        if name and (not spellings or namesakes.may_be_one(name, spellings[0][1])):
            spellings.append((printed, name))
            if orcid:
                ids.append(f"orcid:{orcid}")
            if source_id:
                ids.append(source_id)
    return spellings, ids


def _forms(
    entries: list[tuple[list[Spelling], list[str]]], uses: list[int]
) -> tuple[list[Form], np.ndarray]:
    """One form for each set of linked ids, and one for each name that comes without an id."""
    holder = _link_ids([ids for _, ids in entries if ids])
    surnames = _umlaut_surnames(entries)
    found: dict[object, int] = {}
    forms: list[Form] = []
    form_nos = []
    for (spellings, ids), n in zip(entries, uses, strict=True):
        if not spellings:
            form_nos.append(-1)
            continue
        name = spellings[0][1]
        if len(spellings) > 1:
            name = max((name for _, name in spellings), key=namesakes.fullness)
        if name.surname in surnames:
            name = name._replace(surname=surnames[name.surname])
        form_no = found.setdefault(
            holder[min(ids, key=_orcid_first)] if ids else name[:3], len(forms)
        )
        if form_no == len(forms):
            forms.append(Form(form_no, name))
        form = forms[form_no]
        if name != form.name:
            form.name = max(name, form.name, key=namesakes.fullness)
        if ids:
            form.ids |= frozenset(ids)
        for spelling in spellings:
            form.spellings[spelling] = form.spellings.get(spelling, 0) + n
        form_nos.append(form_no)
    return forms, np.array(form_nos, dtype=np.int64)


def _orcid_first(author_id: str) -> tuple[bool, str]:
    return not author_id.startswith("orcid:"), author_id


def _link_ids(id_lists: list[list[str]]) -> dict[str, str]:
    """Map each id to one that stands for its person. Two ORCIDs are never linked."""
    parent = {i: i for ids in id_lists for i in ids}

    def root(i: str) -> str:
        while parent[i] != i:
            parent[i] = i = parent[parent[i]]
        return i

    for first, *others in sorted(sorted(ids, key=_orcid_first) for ids in id_lists if len(ids) > 1):
        for other in others:
            kept, linked = sorted((root(first), root(other)), key=_orcid_first)
            if not linked.startswith("orcid:"):
                parent[linked] = kept
    return {i: root(i) for i in parent}


def _umlaut_surnames(entries: list[tuple[list[Spelling], list[str]]]) -> dict[str, str]:
    """{"mueller": "muller"}, if the collection has a Müller."""
    spellings = {s for spellings, _ in entries for s in spellings if not s[0].isascii()}
    pairs = ((names.parse(names.spelt_out(printed)), name) for printed, name in sorted(spellings))
    return {a.surname: b.surname for a, b in pairs if a and a.surname != b.surname}


def _describe(mentions: namesakes.Mentions, labels: np.ndarray) -> tuple[np.ndarray, pa.Table]:
    """Number the people that the labels tell apart, and give each a name and an id."""
    _, person_nos = np.unique(labels, return_inverse=True)
    n_people = int(person_nos.max(initial=-1)) + 1
    members: list[list[Form]] = [[] for _ in range(n_people)]
    pairs = np.unique(person_nos * len(mentions.forms) + mentions.form_nos)
    for person_no, form_no in zip(
        *(a.tolist() for a in np.divmod(pairs, len(mentions.forms) or 1)), strict=True
    ):
        members[person_no].append(mentions.forms[form_no])
    first_years = np.full(n_people, 10_000)
    np.minimum.at(first_years, person_nos, np.where(mentions.years == 0, 10_000, mentions.years))
    best = [_best_spelling(forms) for forms in members]
    ids = [sorted(i for form in forms for i in form.ids) for forms in members]
    seniority = zip(
        first_years.tolist(), (-np.bincount(person_nos)).tolist(), best, ids, strict=True
    )
    keys = [name.key for _, name in best]
    people = {
        "author_id": list(_author_ids(keys, list(seniority))),
        "name": [printed for printed, _ in best],
        "orcid": [
            next((i[6:] for i in own if i.startswith("orcid:")), None) if own else None
            for own in ids
        ],
        "name_key": keys,
    }
    table = pa.table(people, pa.schema(dict.fromkeys(people, pa.string())))
    return person_nos, table.append_column(
        "is_group", pa.array([n.is_group for _, n in best], pa.bool_())
    )


def _best_spelling(forms: list[Form]) -> Spelling:
    """The commonest of the spellings with a given name in full, in lower case and with accents."""
    if len(forms) == 1 and len(forms[0].spellings) == 1:
        return next(iter(forms[0].spellings))
    uses: Counter[Spelling] = Counter()
    for form in forms:
        uses.update(form.spellings)

    def merit(spelling: Spelling) -> tuple[object, ...]:
        printed, name = spelling
        is_cased = not (printed.isupper() or printed.islower())
        has_accents = not printed.isascii() and 4 * uses[spelling] >= max(uses.values())
        return (
            namesakes.fullness(name)[0],
            is_cased,
            has_accents,
            uses[spelling],
            len(printed),
            spelling,
        )

    return max(uses, key=merit)


def _author_ids(keys: list[str], seniority: list[tuple]) -> Iterator[str]:
    """ "clay-ada", then "clay-ada~2". The earliest keeps the plain id when later years are added."""
    ids = [re.sub("[, ]+", "-", key) for key in keys]
    shared = {i for i, n in Counter(ids).items() if n > 1}
    seen: Counter[str] = Counter()
    for no in sorted((no for no, i in enumerate(ids) if i in shared), key=seniority.__getitem__):
        seen[ids[no]] += 1
        if seen[ids[no]] > 1:
            ids[no] += f".{seen[ids[no]]}"
    return iter(ids)
