"""Split the mentions of one name among several people, where the name is all that joins them."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

import numpy as np

from textwake.loader import surnames
from textwake.loader.collection.mentions import Mentions
from textwake.loader.names import Name

LONGEST_SILENCE = 50  # years between one document of a person and the next
# A person who moves has a few circles of co-authors and institutions. This many are namesakes.
CIRCLES_OF_WEAK_NAME = 5  # a widespread surname and one initial
CIRCLES_OF_WIDESPREAD_SURNAME = 8
CIRCLES_OF_OTHER_NAME = 12

Group = list[int]  # mentions


def split(labels: np.ndarray, mentions: Mentions) -> np.ndarray:
    """Labels as given, but for new ones where one stood for several people."""
    if not len(labels):
        return labels
    labels = labels.copy()
    next_label = labels.max() + 1
    for group in _doubtful(labels, mentions):
        name = mentions.form(group[0]).name
        if not name.given:  # a group, an agency or a pen name
            continue
        eras = _eras(group, mentions)
        people = [person for era in eras for person in _people(era, name, mentions)]
        for person in people[1:]:
            labels[person] = next_label
            next_label += 1
    return labels


def _doubtful(labels: np.ndarray, mentions: Mentions) -> Iterator[Group]:
    """The mentions of each label that is frequent or long-lived enough to be split."""
    order = np.argsort(labels, kind="stable")
    starts = np.flatnonzero(np.diff(labels[order], prepend=-1))
    ends = np.append(starts[1:], len(order))
    years = mentions.years[order]
    last = np.maximum.reduceat(years, starts)
    first = np.minimum.reduceat(np.where(years, years, years.max()), starts)
    is_initial = np.array([_is_one_initial(form.name) for form in mentions.forms])[
        mentions.form_nos
    ]
    may_tell = mentions.has_institution | is_initial
    is_frequent = np.add.reduceat(may_tell[order], starts) >= CIRCLES_OF_WEAK_NAME
    is_doubtful = is_frequent | (last - first > LONGEST_SILENCE)
    is_doubtful &= ~np.logical_and.reduceat(mentions.has_id[order], starts)
    for start, end in zip(starts[is_doubtful], ends[is_doubtful], strict=True):
        yield order[start:end].tolist()


def _is_one_initial(name: Name) -> bool:
    return len("".join(name.given)) == 1


def _eras(group: Group, mentions: Mentions) -> list[Group]:
    year_of = mentions.years.item
    dated = sorted(filter(year_of, group), key=year_of)
    if not dated or year_of(dated[-1]) - year_of(dated[0]) <= LONGEST_SILENCE:
        return [group]
    eras: list[Group] = []
    for mention in dated:
        if not eras or year_of(mention) - year_of(eras[-1][-1]) > LONGEST_SILENCE:
            eras.append([])
        eras[-1].append(mention)
    if len(eras) < 2 or sum(any(map(mentions.is_settled, era)) for era in eras) > 1:
        return [group]
    max(eras, key=len).extend(mention for mention in group if not year_of(mention))
    return eras


def _people(group: Group, name: Name, mentions: Mentions) -> list[Group]:
    is_widespread = name.surname in surnames.WIDESPREAD
    is_weak = is_widespread and all(_is_one_initial(mentions.form(m).name) for m in group)
    enough = CIRCLES_OF_WIDESPREAD_SURNAME if is_widespread else CIRCLES_OF_OTHER_NAME
    if is_weak:
        enough = CIRCLES_OF_WEAK_NAME
    if len(group) < enough:
        return [group]
    # One person's co-authors change often, so for most names only institutions tell against them.
    telling = {m for m in group if mentions.institutions(m) or (is_weak and mentions.coauthors(m))}
    if len(telling) < enough:
        return [group]
    circles = _circles(group, mentions)
    told = [circle for circle in circles if not telling.isdisjoint(circle)]
    has_main_circle = 2 * max(map(len, circles)) > len(telling)
    if len(told) < enough or (has_main_circle and not is_weak):
        return [group]
    rest = [m for circle in circles if telling.isdisjoint(circle) for m in circle]
    return [*told, rest] if rest else told


def _circles(group: Group, mentions: Mentions) -> list[Group]:
    """The mentions that chains of shared co-authors, institutions or ids connect."""
    ties: dict[int, list[Hashable]] = {}
    tied_by = defaultdict(list)
    for mention in group:
        ties[mention] = [*mentions.coauthors(mention), *mentions.institutions(mention)]
        if mentions.is_settled(mention):
            ties[mention].append("settled")
        for tie in ties[mention]:
            tied_by[tie].append(mention)
    circles = []
    unplaced = set(group)
    for first in group:
        if first not in unplaced:
            continue
        unplaced.remove(first)
        circle = [first]
        for mention in circle:  # which grows meanwhile
            reached = {other for tie in ties[mention] for other in tied_by.pop(tie, ())} & unplaced
            unplaced -= reached
            circle += reached
        circles.append(circle)
    return circles
