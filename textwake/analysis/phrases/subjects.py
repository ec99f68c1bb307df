"""Tell the phrases that name a subject from those that are only a way of writing."""

from collections.abc import Collection
from itertools import compress

import numpy as np

from textwake.analysis.phrases.counting import Phrase, Phrases, plural
from textwake.analysis.phrases.texts import BREAK, Texts

# Authors put subjects in titles and keywords: at least this many times as often as an average word.
LEAST_PROMINENCE = 1.25
# In a collection of little but titles, every word is prominent, and none more than the average.
MOST_USUAL_SHARE = 0.25
LEAST_HEADINGS = 3
# A phrase is a set expression if it accounts for this share of the documents of one of its words.
SET_EXPRESSION = 0.5
# A phrase is a fragment of a longer one that accounts for this share of its documents.
FRAGMENT = 0.7
# A plural stands for its singular if it accounts for this share: "things" in "internet of things".
USUAL_PLURAL = 0.85

# A word only modifies others if it ends a run of words less than this times as often as is usual.
MODIFIER = 0.6

# Words with which any field talks about its writings. They come and go with fashion, in titles too.
GENERAL_WORDS = """
    ability able abstract account achieve add additional additionally address advance advancement
    advantage affect aim alleviate allow alternative ameliorate amount analyse analyses analysis
    analyze application apply approach area argue art article aspect assess assessment associate
    association attempt attract author available avenue base basic basis benefit best better brief
    bring broad call case challenge change chapter characteristic characterization characterize
    combine comment common comparative compare comparison complex comprehensive concern conclude
    conclusion conduct consider consideration context contribute contribution critical crucial
    current decade delve demonstrate describe description detail determination determine develop
    development difference different discuss discussion effect effective effectiveness efficacy
    efficient elucidate emerge emphasize empirical employ enable enhance enhancement essential
    establish evaluate evaluation evidence examination examine example excellent exhibit exist
    experiment experimental explain exploration explore extensive facilitate factor find first focus
    framework fresh further future fwd gain gap general give good great help high higher highlight
    identification identify illustrate impact implication importance important improve improvement
    include increase increasingly indicate influence innovative insight integrate interest intricate
    introduce introduction investigate investigation involve issue key large late latest lead level
    leverage light literature look low lower main major make method methodology model need new next
    notable notably note novel number objective observation observe obtain offer opportunity
    original originality outperform overall overview paper part particular past pave perform
    performance perspective pivotal play point possible potential practical preliminary present
    previous prior problem process progress promise promote propose prospect provide publicly
    purpose question range recent recently reconsider regard relate relation relationship remain
    remark remarkable reply report require research researcher result rethink reveal review revisit
    role second shed show showcase significance significant significantly simple solution special
    specific specifically state strategy study substantial suggest summary superior support
    systematic take technique term test thank time today try type underscore understand unique
    unlock unravel unveil useful utilize valuable value view way welcome wide widely work year
"""


def _forms(word: str) -> set[str]:
    root = word.removesuffix("e")
    past = word[:-1] + "ied" if word.endswith("y") else root + "ed"
    return {word, plural(word), past, root + "ing"}


GENERAL = {form for word in GENERAL_WORDS.split() for form in _forms(word)}


def prominence(phrases: Phrases) -> np.ndarray:
    """How many times as often as an average word each phrase is in the title or keywords."""
    n_documents, n_headings = phrases.n_documents, phrases.n_headings
    is_single = np.array([len(words) == 1 for words in phrases.words], bool)
    usual = n_headings[is_single].sum() / max(1, n_documents[is_single].sum())
    if not usual:
        return np.full(len(n_documents), LEAST_PROMINENCE)  # without titles, nothing tells
    n_headings = np.where(n_headings >= LEAST_HEADINGS, n_headings, 0)
    return n_headings / n_documents / min(usual, MOST_USUAL_SHARE)


def modifiers(phrases: Phrases, texts: Texts, stop_words: Collection[str]) -> set[str]:
    """The last words that mean little alone, since another nearly always follows: "visual"."""
    is_closer = np.array([word == BREAK or word in stop_words for word in texts.spellings])
    uses, closed = texts.uses, texts.uses_before(is_closer)
    usual = closed[~is_closer].sum() / max(1, uses[~is_closer].sum())
    lasts = list({words[-1] for words in phrases.words})
    words = np.array([texts.numbers[word] for word in lasts], int)
    plurals = np.array(
        [texts.numbers.get(plural(word), texts.numbers[word]) for word in lasts], int
    )
    surplus = closed - MODIFIER * usual * uses
    is_modifier = (surplus[words] < 0) & (surplus[words] + surplus[plurals] < 0)
    return set(compress(lasts, is_modifier))


def candidates(
    phrases: Phrases, stop_words: Collection[str], modifiers: Collection[str]
) -> np.ndarray:
    """Which phrases are worth a test. Nothing here looks at time, so the tests stay valid."""
    is_prominent = prominence(phrases) >= LEAST_PROMINENCE
    sizes = dict(zip(phrases.words, phrases.n_documents.tolist(), strict=True))
    redundant = _fragments(sizes) | _other_numbers(sizes)

    def is_candidate(words: Phrase, is_prominent: bool) -> bool:
        telling = [word for word in words if word not in stop_words and _is_telling(word)]
        if not telling or words in redundant:
            return False
        if len(words) == 1 and (words[0] in modifiers or len(words[0]) == 1):
            return False
        if words[-1] in modifiers and sizes[words] < SET_EXPRESSION * sizes.get(words[-1:], 0):
            return False
        if is_prominent:
            return True
        rarest = min(sizes.get((word,), np.inf) for word in telling)
        return len(telling) > 1 and sizes[words] >= SET_EXPRESSION * rarest

    chosen = map(is_candidate, phrases.words, is_prominent.tolist())
    return np.fromiter(chosen, bool)


def _is_telling(word: str) -> bool:
    is_letter = len(word) == 1 and word.isascii()
    return word not in GENERAL and not word.isdigit() and not is_letter


def _fragments(sizes: dict[Phrase, int]) -> set[Phrase]:
    """Such as "convolutional neural", which is seldom anything but the start of a longer phrase."""
    found = set()
    for words, size in sizes.items():
        for part in parts_of(words):
            if size >= FRAGMENT * sizes.get(part, np.inf):
                found.add(part)
    return found


def _other_numbers(sizes: dict[Phrase, int]) -> set[Phrase]:
    """Of each singular and its plural, the one that need not be tested."""
    found = set()
    for words, size in sizes.items():
        many = (*words[:-1], plural(words[-1]))
        if many != words and many in sizes:
            found.add(words if sizes[many] >= USUAL_PLURAL * size else many)
    return found


def parts_of(words: Phrase) -> list[Phrase]:
    """The shorter runs of a phrase's words."""
    n = len(words)
    return [
        words[start : start + length] for length in range(1, n) for start in range(n - length + 1)
    ]
