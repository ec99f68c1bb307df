"""Decide which forms of a name are one person.

The forms of each surname are taken fullest first. Each joins the one person whom it can only be,
or else goes document by document to the person with whom it shares co-authors.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from textwake.loader.names import Name, is_syllable

Given = tuple[str, ...]

# A surname with more given names than this is so common that an unseen namesake is likely.
COMMON_SURNAME = 30
MOST_NAMESAKES = 100  # past this, a person whom a source has identified is not matched by name
MOST_COAUTHORS = 100  # a longer list says nothing of who knows whom
CAREER_YEARS = 40


@dataclass(slots=True, eq=False)
class Form:
    """The mentions with one ORCID or source's id; without any, those with one name."""

    no: int
    name: Name
    ids: frozenset[str] = frozenset()
    spellings: dict[tuple[str, Name], int] = field(default_factory=dict)


class Mentions:
    """Every name on every document, as arrays in the order of documents and positions."""

    def __init__(
        self, forms: list[Form], form_nos: np.ndarray, documents: np.ndarray, years: np.ndarray
    ) -> None:
        self.forms, self.form_nos, self.years = forms, form_nos, years
        _, firsts, self.doc_nos = np.unique(documents, return_index=True, return_inverse=True)
        self._doc_starts = [*firsts.tolist(), len(documents)]
        self._by_form = np.argsort(form_nos, kind="stable")
        self._form_starts = np.r_[0, np.bincount(form_nos, minlength=len(forms)).cumsum()]

    def of(self, form: Form) -> list[int]:
        return self._by_form[self._form_starts[form.no] : self._form_starts[form.no + 1]].tolist()

    def coauthors(self, mention: int) -> set[int]:
        doc_no = self.doc_nos[mention]
        start, end = self._doc_starts[doc_no], self._doc_starts[doc_no + 1]
        marks = self._marks
        return (
            set()
            if end - start > MOST_COAUTHORS
            else {*marks[start:mention], *marks[mention + 1 : end]}
        )

    @cached_property
    def _marks(self) -> list[int]:
        """What identifies each mention as a co-author: surname and initial, where that is rare."""
        short = [
            f"{f.name.surname} {f.name.given[0][0] if f.name.given else ''}" for f in self.forms
        ]
        sizes = Counter(short)
        numbers: dict[object, int] = {}
        marks = [
            numbers.setdefault(mark if sizes[mark] <= 6 else form.name[:2], len(numbers))
            for form, mark in zip(self.forms, short, strict=True)
        ]
        return [marks[no] for no in self.form_nos.tolist()]


@dataclass(slots=True, eq=False)
class Person:
    forms: list[Form]  # the first is the fullest
    names: list[Name]  # those that any further form must agree with
    ids: frozenset[str]


def identify(mentions: Mentions) -> np.ndarray:
    """A label for each mention: equal labels are one person."""
    labels = mentions.form_nos.copy()
    surnames = defaultdict(list)
    for form in mentions.forms:
        if form.name.given:
            surnames[form.name.surname].append(form)
    for forms in surnames.values():
        if len(forms) > 1:
            Surname(forms, mentions, labels).sort_out()
    return _separate_coauthors(labels, mentions)


def _separate_coauthors(labels: np.ndarray, mentions: Mentions) -> np.ndarray:
    """One name twice on a document is two people, unless an id says otherwise."""
    n = len(mentions.forms)
    has_id = np.array([bool(form.ids) for form in mentions.forms], bool)[mentions.form_nos]
    pairs = mentions.doc_nos * n + labels
    order = np.lexsort((~has_id, pairs))
    ordered = pairs[order]
    copies = np.empty_like(labels)
    copies[order] = np.arange(len(labels)) - np.searchsorted(ordered, ordered)
    return labels + n * np.where(has_id, 0, copies)


class Surname:
    def __init__(self, forms: list[Form], mentions: Mentions, labels: np.ndarray) -> None:
        self.forms, self.mentions, self.labels = forms, mentions, labels
        self.is_common = len({form.name.given[0] for form in forms}) > COMMON_SURNAME
        self.people: dict[Form, Person] = {}
        # Forms are only compared if their given names start alike, so never all pairs.
        self.by_start: dict[str, list[Form]] = defaultdict(list)
        self.by_initial: dict[str, list[Form]] = defaultdict(list)
        for form in forms:
            for given in _readings(form.name):
                self.by_start[self._start(given)].append(form)
                self.by_initial[given[0][0]].append(form)

    def _start(self, given: Given) -> str:
        return given[0].replace("-", "") if self.is_common else given[0][:3]

    def _near(self, name: Name) -> list[Form]:
        near = []
        for given in _readings(name):
            if len(given[0]) == 1:
                near += self.by_initial[given[0]]
                continue
            starts = {self._start(given), given[0][0], self._start(("".join(given[:2]),))}
            for start in starts:
                near += self.by_start.get(start, ())
        return near

    def sort_out(self) -> None:
        crowded = []
        for form in self.forms:
            if len(self.by_initial[form.name.given[0][0]]) > 1 or len(form.name.given) > 1:
                crowded.append(form)
            else:
                self.people[form] = Person([form], [form.name], form.ids)
        crowded.sort(
            key=lambda f: (fullness(f.name)[:3], bool(f.ids), f.name, sorted(f.ids)), reverse=True
        )
        for form in crowded:
            near = self._near(form.name)
            if len(near) > 1 and not (form.ids and len(near) > MOST_NAMESAKES):
                self._place(form, near)
            if form not in self.people:
                self.people[form] = Person([form], [form.name], form.ids)

    def _place(self, form: Form, near: list[Form]) -> None:
        known = {self.people[other] for other in near if other in self.people}
        known = {person for person in known if not _ids_differ(form.ids, person.ids)}
        candidates = [person for person in known if _fits(form.name, person)]
        # "C. T. Clay" is "Carl T. Clay" rather than a "Cora Clay" who is not known to have a T.
        candidates = [p for p in candidates if _has_all(p.names[0], form.name)] or candidates
        if len(candidates) == 1 and self._is_evident(form, candidates[0], near):
            self._join(form, candidates[0])
            return
        if not (candidates or self.is_common or is_syllable(form.name.surname)):
            candidates = [p for p in known if all(_is_variant(form.name, n) for n in p.names)]
        if candidates:
            self._follow_coauthors(form, candidates)

    def _is_evident(self, form: Form, person: Person, near: list[Form]) -> bool:
        """Whether the names alone are enough."""
        name, full = form.name, person.names[0]
        if self.is_common and (_letters(name) != _letters(full) or len(name.given[0]) == 1):
            return False
        if any(
            other is not form
            and other not in person.forms
            and (_ids_differ(form.ids, other.ids) or not may_be_one(name, other.name))
            and not _ids_differ(other.ids, person.ids)
            and _fits(other.name, person)
            and not _abbreviates(other.name, full, name, form)
            for other in near
        ):
            return False
        ours, theirs = self.mentions.of(form), self._mentions_of(person)
        if not set(self.mentions.doc_nos[ours].tolist()).isdisjoint(
            self.mentions.doc_nos[theirs].tolist()
        ):
            return False
        gap = _gap(self.mentions.years[ours], self.mentions.years[theirs])
        # A middle name is how a son is told from his father: John Adams, John Quincy Adams.
        left_out = full.given[len(name.given) :] + (
            (full.suffix,) if full.suffix != name.suffix else ()
        )
        is_marked = left_out and (len(left_out[0]) > 1 or min(len(ours), len(theirs)) >= 3)
        return gap <= (5 if is_marked and len(name.given[0]) > 1 else CAREER_YEARS)

    def _follow_coauthors(self, form: Form, candidates: list[Person]) -> None:
        circles = defaultdict(list)
        present = defaultdict(set)
        for person in candidates:
            theirs = self._mentions_of(person)
            for mark in set().union(*map(self.mentions.coauthors, theirs)):
                circles[mark].append(person)
            for doc_no in self.mentions.doc_nos[theirs].tolist():
                present[doc_no].add(person)
        ours = self.mentions.of(form)
        won: dict[Person, list[int]] = defaultdict(list)
        beside: set[Person] = set()
        for mention in ours:
            there = present.get(int(self.mentions.doc_nos[mention]), set())
            beside |= there
            marks = self.mentions.coauthors(mention)
            votes = Counter(p for mark in marks for p in circles.get(mark, ()) if p not in there)
            top = votes.most_common(2)
            if top and (len(top) == 1 or top[0][1] > top[1][1]):
                won[top[0][0]].append(mention)
        if len(won) == 1:
            [(person, supported)] = won.items()
            fewest = (
                min(len(ours), len(self._mentions_of(person)))
                if len(candidates) == 1
                else len(ours)
            )
            if person not in beside and (form.ids or 2 * len(supported) >= fewest):
                self._join(form, person)
                return
        if not form.ids:
            for person, supported in won.items():
                self.labels[supported] = person.forms[0].no

    def _mentions_of(self, person: Person) -> list[int]:
        return [mention for form in person.forms for mention in self.mentions.of(form)]

    def _join(self, form: Form, person: Person) -> None:
        self.labels[self.mentions.of(form)] = person.forms[0].no
        self.people[form] = person
        person.forms.append(form)
        person.ids |= form.ids
        if len(form.name.given) > len(person.names[0].given) or form.name.suffix:
            person.names.append(form.name)


def _abbreviates(other: Name, full: Name, name: Name, form: Form) -> bool:
    """ "M. E. Clay" and "E. Clay" clash, yet both are plainly short for "M. Eduard Clay"."""
    return not form.ids and max(len(other.given), len(name.given)) <= len(full.given)


def _has_all(full: Name, name: Name) -> bool:
    return len("-".join(full.given).split("-")) >= len(name.given)


def fullness(name: Name) -> tuple[bool, int, int, int, Name]:
    size = sum(map(len, name.given))
    return size > len(name.given), len(name.given), size + len(name.suffix), name.n_compound, name


def _letters(name: Name) -> str:
    return "".join(name.given).replace("-", "") + name.suffix


def _gap(ours: np.ndarray, theirs: np.ndarray) -> int:
    """The years between two spans of time; 0 where they overlap or are unknown."""
    a, b = ([year for year in years.tolist() if year] for years in (ours, theirs))
    return max(min(a) - max(b), min(b) - max(a), 0) if a and b else 0


def _ids_differ(ours: frozenset[str], theirs: frozenset[str]) -> bool:
    """Forms never share an id, so two with ids in one scheme are two people."""
    return bool(ours and theirs) and not {i.partition(":")[0] for i in ours}.isdisjoint(
        i.partition(":")[0] for i in theirs
    )


def _fits(name: Name, person: Person) -> bool:
    if all(may_be_one(name, known) for known in person.names):
        return True
    return any(
        len(_readings(f.name)) > 1 and may_be_one(name, f.name) and len(name.given) == 1
        for f in person.forms
    )


def _readings(name: Name) -> tuple[Given, ...]:
    """Whoever writes "M. Eduard" also goes by "Eduard"."""
    given = name.given
    if len(given) - name.n_compound > 1 and len(given[0]) == 1 < len(given[1]):
        return given, given[1:]
    return (given,)


def may_be_one(a: Name, b: Name) -> bool:
    if not (a.surname.endswith(b.surname) or b.surname.endswith(a.surname)):
        return False
    if a.suffix != b.suffix and (a.suffix and b.suffix or (a.suffix + b.suffix).isdigit()):
        return False
    if not (a.given and b.given):
        return a.given == b.given
    if a.surname == b.surname and not all(
        word in "-".join(other.given).split("-")
        for name, other in ((a, b), (b, a))
        for word in name.given[len(name.given) - name.n_compound :]
    ):
        return False
    return any(_agree(ours, theirs) for ours in _readings(a) for theirs in _readings(b))


def _agree(a: Given, b: Given) -> bool:
    """The first names match, and the fewer middle names are among the others, in order."""
    if a[0][0] != b[0][0]:
        return False
    if len(a[0]) == 1 or len(b[0]) == 1:
        a, b = (tuple("-".join(given).split("-")) for given in (a, b))
    elif "".join(a).replace("-", "") == "".join(b).replace("-", ""):
        return True
    elif a[0].replace("-", "") != b[0].replace("-", ""):
        return False
    fewer, more = sorted((a[1:], b[1:]), key=len)
    rest = iter(more)
    return all(any(_match(word, other) for other in rest) for word in fewer)


def _match(a: str, b: str) -> bool:
    return a == b or (min(len(a), len(b)) == 1 and a[:1] == b[:1])


def _is_variant(a: Name, b: Name) -> bool:
    """Chris and Christopher, or a slip of one letter. Only co-authors tell these from Jan and Janet."""
    short, long = sorted((a.given[0], b.given[0]), key=len)
    is_cut = len(short) >= 3 and long.startswith(short) and "-" not in long
    is_slip = len(short) >= 6 and not _without_one(short).isdisjoint(_without_one(long))
    return (is_cut or is_slip) and may_be_one(a._replace(given=(b.given[0], *a.given[1:])), b)


def _without_one(word: str) -> set[str]:
    return {word[:i] + word[i + 1 :] for i in range(len(word) + 1)}
