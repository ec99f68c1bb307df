"""What editors add: an abstract's headings and a transcript's notes tell of style, not of topic."""

import pyarrow as pa
import pyarrow.compute as pc

_WORD = (
    "(?:background|context|introduction|motivation|rationale|importance|purposes?|aims?|goals?"
    "|objectives?|hypothesis|design|settings?|participants|patients|subjects|population|materials?"
    "|methods?|methodology|approach|interventions?|exposures?|measures?|measurements?|outcomes?"
    "|results?|findings|discussion|conclusions?|interpretation|implications?|limitations?"
    "|significance|relevance|originality|value|funding|registration|summary|keywords|data|sources"
    "|search|selection|criteria|collection|extraction|synthesis|analysis|study|trial|research"
    "|main|key|primary|secondary|principal|practical|social|clinical|authors['’]?)"
)
_WORDS = rf"{_WORD}(?:(?:, and |, | and | & | ?/ ?| ){_WORD}){{0,5}}"
# For Arrow's engine. A heading opens a sentence and ends in a colon: ". Materials and methods:".
_HEADING = rf"(?i:(?:^|[.!?\n]) *{_WORDS} ?:)"
# Any character outside ASCII passes for a letter: eighty of `\pL` take a second to compile.
_IN_NOTE = r"[a-zA-Z ,.'\x{80}-\x{10ffff}-]"
# A note stands apart from the words around it, as an index, "x[i]", and a link, "[text](url)", do
# not. Authors use round brackets too, so there it must be a sentence of its own: "(Applause.)".
_SQUARE_NOTE = rf"(?:^|[\s—–])\[\pL{_IN_NOTE}{{3,80}}\](?:$|[\s—–.,])"
_ROUND_NOTE = r"[.!?]\s+\(\p{Lu}\pL+(?: \pL+){0,2}\.?\)"
# Who speaks next, in two words at the head of a paragraph: "The Chair. Order!"
_SPEAKER = r"\n\n\p{Lu}\pL+ \pL+\. "
_ADDED = "|".join([_HEADING, _SQUARE_NOTE, _ROUND_NOTE, _SPEAKER])


def have_headings(texts: pa.Array) -> pa.Array:
    """Whether `without_headings` would change each text, which is quicker to tell."""
    return pc.match_substring_regex(texts, _ADDED).fill_null(False)


def without_headings(texts: pa.Array) -> pa.Array:
    """A full stop takes the place of each heading and note, so that no phrase spans it."""
    return pc.replace_substring_regex(texts, _ADDED, ". ")
