"""Find the languages of a collection, and the function words to ignore in each document."""

from collections.abc import Mapping, Sequence

import numpy as np
import stopwords
import stopwordsiso
from scipy.sparse import csr_array

from textwake.analysis.text.words import fold

# Closed word classes only. The published English lists take "system", "information" and "fire".
ENGLISH = """
    about above according accordingly across actually after afterwards again against al albeit all
    almost along already also although always am amid among amongst an and another any anybody
    anyhow anyone anything anyway anywhere are around as at be became because become becomes
    becoming been before behind being below beneath beside besides between beyond both but by can
    cannot cf consequently could despite did do does doing done down due during each eg either else
    elsewhere enough especially et etc even ever every everybody everyone everything everywhere
    except few for from further furthermore had has hath have having he hence her here hereby herein
    hers herself him himself his how however ie if ii iii in indeed instead into is it its itself iv
    just least less let many may me meanwhile merely might more moreover most mostly much must my
    myself namely nearly neither never nevertheless no nobody none nonetheless nor not nothing now
    nowhere of off often on once one ones only onto or other others otherwise ought our ours
    ourselves out over own per perhaps quite rather really respectively same several shall she
    should since so some somebody somehow someone something sometimes somewhat somewhere still such
    than that the thee their theirs them themselves then thence there thereafter thereby therefore
    therein thereof these they this those thou though three through throughout thus thy to together
    too toward towards two under unless unlike until unto up upon us use used uses using various
    versus very via viz vs was we well were what whatever when whence whenever where whereas whereby
    wherein wherever whether which whichever while whilst who whoever whom whose why will with
    within without would yet you your yours yourself yourselves
"""

EVERY_LANGUAGE = "any"  # the key of the user's own stop words
# A document is evidence for a language if this many different words of its list, and this share
# of the document's words, are on no list that has been chosen already.
LEAST_WORDS = 4
LEAST_SHARE = 0.12
RAREST_LANGUAGE = 0.001
# A word is topical if it is found in less than this share of the documents that chance would give.
TOPICAL_SPREAD = 0.7
SHORTEST_TOPICAL = 4
LEAST_TOPICAL_USES = 10

NO_TONOS = str.maketrans("άέήίόύώ", "αεηιουω")

StopLists = Mapping[str, Sequence[str]]


def choose(counts: csr_array, spellings: Sequence[str]) -> dict[str, list[str]]:
    """The stop words of each language found in a sample of documents, commonest language first."""
    lists = {code: _published(code) for code in ["en", *sorted(stopwordsiso.langs() - {"en"})]}
    # The Greek list is written without accents.
    greek = (word for word in spellings if not word.isascii())
    lists["el"] |= {word for word in greek if word.translate(NO_TONOS) in lists["el"]}
    codes = list(lists)
    listed = _membership(lists, spellings)
    lengths = counts.sum(axis=1)
    unexplained = listed.copy()
    chosen = {}
    language = _main_language(counts.sum(axis=0), listed)
    evidence = np.ones((len(lengths), len(codes)), bool)
    while evidence[:, language].sum() > RAREST_LANGUAGE * len(lengths):
        code, documents = codes[language], counts[evidence[:, language]]
        topical = {spellings[word] for word in _topical(documents)} - _surely_function_words(code)
        chosen[code] = sorted(
            word for word in lists[code] if word not in topical or len(word) < SHORTEST_TOPICAL
        )
        unexplained.data[np.isin(unexplained.tocoo().row, listed[:, [language]].tocoo().row)] = 0
        hits = (counts @ unexplained).toarray()
        different = (counts.sign() @ unexplained).toarray()
        evidence = (different >= LEAST_WORDS) & (hits >= LEAST_SHARE * lengths[:, None])
        language = int((hits * evidence).sum(axis=0).argmax())
    return chosen


class StopWords:
    """Applies each list to the documents in its language: "war" goes in German, not in English."""

    def __init__(self, lists: StopLists, spellings: Sequence[str]) -> None:
        listed = _membership(lists, spellings).toarray() > 0
        # English turns up in the titles and quotations of other languages' documents.
        always = np.array([code in ("en", EVERY_LANGUAGE) for code in lists], bool)
        is_language = np.array([code != EVERY_LANGUAGE for code in lists], bool)
        always |= is_language.sum() == 1
        self.everywhere = listed[:, always].any(axis=1)
        self.everywhere[0] = True
        self.by_language = listed[:, is_language & ~always.all()]
        self.telling = self.by_language & (self.by_language.sum(axis=1, keepdims=True) == 1)

    def find(self, ids: np.ndarray, documents: np.ndarray) -> np.ndarray:
        """Which tokens to ignore, given the word and the document (from 0, rising) of each."""
        ignored = self.everywhere[ids]
        if self.by_language.size and len(ids):
            listed = np.flatnonzero(self.by_language.any(axis=1)[ids])
            words, rows = ids[listed], documents[listed]
            shape = (documents[-1] + 1, len(self.telling))
            present = csr_array((np.ones(len(words), np.int32), (rows, words)), shape).sign()
            hits = present @ self.telling.astype(np.int32)
            # A document may be in two languages; one that shows none is in the commonest.
            speaks = (hits >= 2) & (3 * hits >= hits.max(axis=1, keepdims=True))
            speaks[np.arange(len(hits)), hits.argmax(axis=1)] = True
            ignored[listed] |= (self.by_language[words] & speaks[rows]).any(axis=1)
        return ignored


def _main_language(uses: np.ndarray, listed: csr_array) -> int:
    """The list with most hits in all documents together, so that bare titles are evidence enough.

    It is the first, English, unless another has more than a few chance hits.
    """
    hits, different = uses @ listed, np.sign(uses) @ listed
    convincing = (different >= 2 * LEAST_WORDS) & (hits >= LEAST_SHARE / 2 * uses.sum())
    convincing[0] = True
    return int((hits * convincing).argmax())


def _published(code: str) -> set[str]:
    if code == "en":
        return set(ENGLISH.split())
    return set(fold("\n".join(stopwordsiso.stopwords(code))).split("\n"))


def _surely_function_words(code: str) -> set[str]:
    """A short list. Pronouns cluster in documents as topical words do, so they need naming."""
    has_short_list = code != "en" and code in stopwords.LANGUAGE_MAPPING
    if has_short_list:
        return {fold(word) for word in stopwords.get_stopwords(code)}
    return _published(code)


def _topical(counts: csr_array) -> np.ndarray:
    """The words that cluster in few documents. The long lists hold some: "état", "война"."""
    uses = counts.sum(axis=0)
    words = np.flatnonzero(uses >= LEAST_TOPICAL_USES)
    lengths = counts.sum(axis=1)
    typical = np.quantile(lengths, np.linspace(0.025, 0.975, 20))
    rates = uses[words] / lengths.sum()
    expected = len(lengths) * (1 - np.exp(-np.outer(rates, typical))).mean(axis=1)
    return words[counts.sign().sum(axis=0)[words] < TOPICAL_SPREAD * expected]


def _membership(
    lists: Mapping[str, Sequence[str] | set[str]], spellings: Sequence[str]
) -> csr_array:
    """A row for each word and a column for each list."""
    wanted = set().union(*lists.values())
    number = {word: i for i, word in enumerate(spellings) if i and word in wanted}
    pairs = [
        (number[word], column)
        for column, words in enumerate(lists.values())
        for word in number.keys() & words
    ]
    places = np.array(pairs, np.int32).reshape(-1, 2).T
    return csr_array((np.ones(len(pairs), np.float32), places), (len(spellings), len(lists)))
