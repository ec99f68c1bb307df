"""Find the languages of a collection, and the function words to ignore in each document.

Which lists have a word is kept in the bits of one number, its mask. The 58 languages and the
user's own list fit in 63.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import repeat

import numpy as np
import stopwordsiso

from textwake.analysis import blocks
from textwake.analysis.kernels import kernel
from textwake.analysis.text.words import Words, fold, tally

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
ENGLISH_BIT = 1  # it is the first list
SAMPLE_TOKENS = 1_000_000  # enough to find the main language, and how words spread
LEAST_SAMPLE = 100  # texts, however long they are
SPAN_TOKENS = 250_000  # counted at a time, since each document has a count for each list
# Fewer different words of a list, or a smaller share of all words, may be chance or names.
LEAST_WORDS = 4
LEAST_MAIN_WORDS, LEAST_MAIN_SHARE = 8, 0.06
LEAST_DOCUMENTS = 2  # of a further language; the words of one document make no terms anyway
# A document is also in a second language if it has so many words that are on that list alone, and
# no more than so many times as many of its first.
LEAST_HITS, MOST_LOPSIDED = 2, 3
# A word is topical if it is found in less than this share of the documents that chance would give.
TOPICAL_SPREAD = 0.7
SHORTEST_TOPICAL = 4
LEAST_TOPICAL_USES = 10
LEAST_TOPICAL_DOCUMENTS = 50  # among fewer, one long text makes any word seem to cluster
# An article leads into an unlisted word in at least this share of its uses, and a noun seldom does.
ARTICLE_LEADS, NOUN_LEADS = 2 / 3, 0.25
# A noun often follows an article. A word that always does is part of a set phrase: "los cuales".
NOUN_AFTER_ARTICLE = 0.3, 0.95

# Each of a mask's bits leaves another remainder by 67, which so tells its place.
PLACE_OF_BIT = np.zeros(67, np.int64)
PLACE_OF_BIT[[2**place % 67 for place in range(63)]] = range(63)

NO_TONOS = str.maketrans("άέήίόύώ", "αεηιουω")

StopLists = Mapping[str, Sequence[str]]


def choose(documents: Words) -> dict[str, list[str]]:
    """The stop words of each language that the documents are in, commonest language first."""
    lists = _published(documents.spellings)
    codes, masks = list(lists), _masks(lists, documents.spellings)
    everyone = np.arange(len(documents.offsets) - 1)
    main = _main_language(_sample(documents, everyone)[0], masks, len(codes))
    # English, the first list, is a further language only where another is the main one.
    foreign = np.where(masks & ENGLISH_BIT, ENGLISH_BIT, masks)
    foreign[masks & _bits([main]) != 0] = 0

    def languages_in(span: slice) -> np.ndarray:
        edges = documents.offsets[span.start : span.stop + 1]
        return _further_language(documents.ids, edges, foreign, len(codes))

    further = np.concatenate(list(blocks.on_threads(languages_in, _spans(documents))))
    speakers = {main: everyone[further < 0] if (further < 0).any() else everyone}
    n_documents = np.bincount(further[further >= 0], minlength=len(codes))
    for language in np.argsort(-n_documents, kind="stable").tolist():
        if n_documents[language] >= LEAST_DOCUMENTS:
            speakers[language] = everyone[further == language]

    chosen = {}
    for language, texts in speakers.items():
        code = codes[language]
        is_judged = code != "en" and len(texts) >= LEAST_TOPICAL_DOCUMENTS
        is_listed = masks & _bits([language]) != 0
        kept = _content_words(documents, texts, is_listed) if is_judged else set()
        chosen[code] = sorted(lists[code] - kept)
    return chosen


def erase(documents: Words, lists: StopLists) -> np.ndarray:
    """Make breaks of the words that a document's own languages list: "war" goes in German only.

    Returns which words are to go from every document. Those are left to the caller.
    """
    masks = _masks(lists, documents.spellings)
    codes = list(lists)
    languages = [i for i, code in enumerate(codes) if code != EVERY_LANGUAGE]
    # English turns up in the titles and quotations of other languages' documents.
    always = [i for i, code in enumerate(codes) if code in ("en", EVERY_LANGUAGE)]
    if len(languages) == 1:
        always += languages
    everywhere = (masks & _bits(always)) != 0
    everywhere[0] = True
    if len(languages) == 1:
        return everywhere

    masks &= _bits(languages)
    telling = np.where(masks & (masks - 1), 0, masks)  # on one list alone
    foreign = np.where(everywhere | (masks & ENGLISH_BIT != 0), 0, masks)

    def erase_in(span: slice) -> None:
        edges = documents.offsets[span.start : span.stop + 1]
        further = _further_language(documents.ids, edges, foreign, len(codes))
        hits, _, _ = _count_listed(documents.ids, edges, telling, len(codes))
        # A document may be in two languages; one that shows none is in the commonest.
        most_hits = hits.max(axis=1, keepdims=True)
        speaks = (hits >= LEAST_HITS) & (MOST_LOPSIDED * hits >= most_hits)
        speaks[np.arange(len(hits)), hits.argmax(axis=1)] = True
        speaks[further >= 0, further[further >= 0]] = True
        _erase_listed(documents.ids, edges, masks, speaks @ (1 << np.arange(len(codes))))

    list(blocks.on_threads(erase_in, _spans(documents)))
    return everywhere


def _published(spellings: Sequence[str]) -> dict[str, set[str]]:
    lists = {"en": set(ENGLISH.split())}
    for code in sorted(stopwordsiso.langs() - {"en"}):
        lists[code] = set(fold("\n".join(stopwordsiso.stopwords(code))).split("\n"))
    # The Greek list is written without accents.
    accented = (word for word in spellings if not word.isascii())
    lists["el"] |= {word for word in accented if word.translate(NO_TONOS) in lists["el"]}
    return lists


def _main_language(ids: np.ndarray, masks: np.ndarray, n_lists: int) -> int:
    """The list with most hits in all documents together, so that bare titles are evidence enough.

    It is the first, English, unless another has more than a few chance hits.
    """
    [different], [uses], [length] = _count_listed(ids, np.array([0, len(ids)]), masks, n_lists)
    is_convincing = (different >= LEAST_MAIN_WORDS) & (uses >= LEAST_MAIN_SHARE * length)
    is_convincing[0] = True
    return int((uses * is_convincing).argmax())


def _further_language(
    ids: np.ndarray, offsets: np.ndarray, masks: np.ndarray, n_lists: int
) -> np.ndarray:
    """The list that each document shows best, or -1.

    The more different words of it there are, the smaller a share they need: 4 need a quarter, as
    in a title, and 20 a twentieth, as in a summary that follows a text in another language.
    """
    different, uses, lengths = _count_listed(ids, offsets, masks, n_lists)
    evidence = np.where(different >= LEAST_WORDS, different * uses, 0)
    return np.where(evidence.max(axis=1) >= np.maximum(lengths, 1), evidence.argmax(axis=1), -1)


def _content_words(documents: Words, texts: np.ndarray, is_listed: np.ndarray) -> set[str]:
    """The words that say something in these texts. The lists hold some: "война", "trabajo"."""
    ids, offsets = _sample(documents, texts)
    n_documents, uses = tally(ids, offsets, len(documents.spellings))
    words = np.flatnonzero(is_listed & (uses >= LEAST_TOPICAL_USES))
    typical_lengths = np.quantile(np.diff(offsets), np.linspace(0.025, 0.975, 20))
    chances = 1 - np.exp(-np.outer(uses[words] / len(ids), typical_lengths))
    expected = (len(offsets) - 1) * chances.mean(axis=1)
    is_clustered = n_documents[words] < TOPICAL_SPREAD * expected
    kept = words[is_clustered | _are_nouns(ids, uses, is_listed)[words]]
    spellings = (documents.spellings[word] for word in kept)
    return {word for word in spellings if len(word) >= SHORTEST_TOPICAL}


def _are_nouns(ids: np.ndarray, uses: np.ndarray, is_listed: np.ndarray) -> np.ndarray:
    """Which words stand where nouns do. That finds one that every long speech uses."""
    says_something = ~is_listed
    says_something[0] = False

    def share(chosen: np.ndarray) -> np.ndarray:
        return np.bincount(chosen, minlength=len(uses)) / uses.clip(1)

    leading = share(ids[:-1][says_something[ids[1:]]])
    is_article = is_listed & (leading >= ARTICLE_LEADS)
    after_article = share(ids[1:][is_article[ids[:-1]]])
    least, most = NOUN_AFTER_ARTICLE
    return (leading <= NOUN_LEADS) & (after_article >= least) & (after_article <= most)


def _sample(documents: Words, texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The ids and offsets of some of these texts, spread evenly over them."""
    step = 1 + min(len(documents.ids) // SAMPLE_TOKENS, len(texts) // LEAST_SAMPLE)
    starts, ends = documents.offsets[texts[::step]], documents.offsets[texts[::step] + 1]
    parts = [documents.ids[start:end] for start, end in zip(starts, ends, strict=True)]
    return np.concatenate(parts), np.append(0, (ends - starts).cumsum())


def _spans(documents: Words) -> list[slice]:
    return blocks.spans(len(documents.offsets) - 1, 1 + len(documents.ids) // SPAN_TOKENS)


def _bits(lists: Sequence[int]) -> int:
    return sum(1 << place for place in set(lists))


def _masks(lists: Mapping[str, Collection[str]], spellings: Sequence[str]) -> np.ndarray:
    by_word: dict[str, int] = {}
    for place, words in enumerate(lists.values()):
        for word in words:
            by_word[word] = by_word.get(word, 0) | 1 << place
    masks = np.fromiter(map(by_word.get, spellings, repeat(0)), np.int64, len(spellings))
    masks[0] = 0
    return masks


def _count_listed(
    ids: np.ndarray, offsets: np.ndarray, masks: np.ndarray, n_lists: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """By document and list, its different words and their uses; and each document's words."""
    different, uses = np.zeros((2, len(offsets) - 1, n_lists), np.int64)
    lengths = np.zeros(len(uses), np.int64)
    listed, times = np.empty(np.diff(offsets).max() + 1, np.int32), np.zeros(len(masks), np.int32)
    _count_by_list(ids, offsets, masks, listed, times, different, uses, lengths)
    return different, uses, lengths


@kernel()
def _count_by_list(
    ids: np.ndarray,
    offsets: np.ndarray,
    masks: np.ndarray,
    listed: np.ndarray,
    times: np.ndarray,
    different: np.ndarray,
    uses: np.ndarray,
    lengths: np.ndarray,
) -> None:
    """Fill the last three arrays. `listed` and `times` are scratch."""
    for document in range(len(lengths)):
        # The listed words are gathered first, since a branch on each word would be slow.
        n, length = 0, 0
        for at in range(offsets[document], offsets[document + 1]):
            word = np.uint32(ids[np.uint64(at)])
            listed[n] = word
            n += masks[word] != 0
            length += word != 0
        lengths[document] = length
        for i in range(n):
            times[listed[i]] += 1
        for i in range(n):
            n_uses, times[listed[i]] = times[listed[i]], 0
            mask = masks[listed[i]] if n_uses else 0
            while mask:
                lowest = mask & -mask
                place = PLACE_OF_BIT[lowest % len(PLACE_OF_BIT)]
                uses[document, place] += n_uses
                different[document, place] += 1
                mask -= lowest


@kernel()
def _erase_listed(
    ids: np.ndarray, offsets: np.ndarray, masks: np.ndarray, spoken: np.ndarray
) -> None:
    for document in range(len(spoken)):
        for i in range(offsets[document], offsets[document + 1]):
            ids[i] *= masks[np.uint32(ids[i])] & spoken[document] == 0
