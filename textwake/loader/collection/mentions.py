"""Every name on every document, and what its context says of who it is."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pyarrow as pa

from textwake.loader.collection.forms import Form

MOST_COAUTHORS = 100  # a longer list says nothing of who knows whom
RARE_INITIAL = 6  # with more forms than this, a surname and an initial identify no one


class Mentions:
    """Arrays with an item per mention, in the order of documents and positions."""

    def __init__(self, forms: list[Form], form_nos: np.ndarray, rows: pa.Table) -> None:
        """`rows` are those of `mentions.sql` that name someone."""
        self.forms, self.form_nos = forms, form_nos
        self.years = rows["year"].to_numpy()  # 0 where unknown
        self.has_id = np.array([bool(form.ids) for form in forms], bool)[form_nos]
        self._is_settled = self.has_id | rows["is_corrected"].to_numpy()
        institutions = rows["institutions"].combine_chunks()
        self._institutions = institutions.values.to_numpy()
        self._institution_starts = institutions.offsets.to_numpy()
        self.has_institution = np.diff(self._institution_starts) > 0
        documents = rows["doc_no"].to_numpy()
        is_first = np.diff(documents, prepend=-1) != 0
        self.doc_nos = is_first.cumsum() - 1
        self._doc_starts = [*np.flatnonzero(is_first).tolist(), len(documents)]
        self._by_form = np.argsort(form_nos, kind="stable")
        self._form_starts = [0, *np.bincount(form_nos, minlength=len(forms)).cumsum().tolist()]

    def form(self, mention: int) -> Form:
        return self.forms[self.form_nos.item(mention)]

    def is_settled(self, mention: int) -> bool:
        """Whether a source's id or the user's correction says who this is."""
        return self._is_settled.item(mention)

    def institutions(self, mention: int) -> list[int]:
        """Those of the document, as negative numbers, which no co-author has."""
        starts = self._institution_starts
        return self._institutions[starts.item(mention) : starts.item(mention + 1)].tolist()

    def of(self, forms: Iterable[Form]) -> list[int]:
        starts = self._form_starts
        return [m for f in forms for m in self._by_form[starts[f.no] : starts[f.no + 1]].tolist()]

    def documents(self, mentions: list[int]) -> set[int]:
        return set(map(self.doc_nos.item, mentions))

    def years_between(self, ours: list[int], theirs: list[int]) -> int:
        """0 where the two spans of time overlap, or one is unknown."""
        a = list(filter(None, map(self.years.item, ours)))
        b = list(filter(None, map(self.years.item, theirs)))
        return max(min(a) - max(b), min(b) - max(a), 0) if a and b else 0

    def coauthors(self, mention: int) -> set[int]:
        doc_no = self.doc_nos.item(mention)
        start, end = self._doc_starts[doc_no], self._doc_starts[doc_no + 1]
        if end - start > MOST_COAUTHORS:
            return set()
        return {*self._marks[start:mention], *self._marks[mention + 1 : end]}

    @cached_property
    def _marks(self) -> list[int]:
        """What a co-author is known by: surname and initial where that is rare, else the name."""
        names = [form.name for form in self.forms]
        short = [name.surname + name.given[0][0] if name.given else name.surname for name in names]
        sizes = Counter(short)
        numbers: dict[object, int] = {}
        marks = [
            numbers.setdefault(mark if sizes[mark] <= RARE_INITIAL else name[:2], len(numbers))
            for name, mark in zip(names, short, strict=True)
        ]
        return list(map(marks.__getitem__, self.form_nos.tolist()))
