"""The scored documents as arrays. All stages share one corpus, so text is tokenised once."""

from functools import cached_property
from typing import TYPE_CHECKING

from duckdb import DuckDBPyConnection

from textwake import database
from textwake.errors import TextwakeError
from textwake.stages import memory
from textwake.stages.options import TermOptions

if TYPE_CHECKING:
    import numpy as np
    import pyarrow as pa
    from scipy.sparse import csr_array

    from textwake.analysis.text.boilerplate import Boilerplate, Bylines
    from textwake.analysis.text.terms import Terms, Tokens
    from textwake.stages.scanning import Scanned

DOCUMENTS = """
    select
        documents.doc_id,
        periods.period_no::integer as period_no,
        documents.year::integer as year,
        (documents.date - date '1970-01-01')::double as day
    from wake.documents as documents
    join wake.periods as periods on periods.period = documents.period
    where documents.excluded is null
    order by periods.period_no, documents.date nulls last, documents.doc_id
"""
BYLINES = """
    select documents.doc_id, names.printed_name as author, documents.venue
    from wake.documents as documents
    left join wake.stored_authorships as names
        on names.doc_id = documents.doc_id and names.position = 1
    where documents.excluded is null
"""
# Through `wake.documents`, DuckDB would put all the texts in a hash table, and only then choose.
WANTED = """
    with wanted as materialized (
        select doc_no, title, keywords, text, text_no
        from wake.stored_documents join textwake_wanted using (doc_id)
    ),
    records as (
        select record_no, text from wake.stored_records
        where record_no in (select text_no from wanted)
    )
    select doc_no, {expression} from (
        select wanted.* replace (coalesce(wanted.text, records.text) as text)
        from wanted left join records on records.record_no = wanted.text_no
    )
"""


class Corpus:
    """Row `i` of each array is the document with `doc_no = i`. Nothing is read until it is used.

    Documents are in order of period, then date (unknown last), then id.
    """

    def __init__(self, con: DuckDBPyConnection, options: TermOptions) -> None:
        self._con = con
        self._options = options
        self._scan: list[Scanned] | None = None

    def __len__(self) -> int:
        return len(self._documents)

    @cached_property
    def doc_ids(self) -> "pa.Array":
        return self._documents["doc_id"].combine_chunks()

    @cached_property
    def period_no(self) -> "np.ndarray":
        return self._documents["period_no"].to_numpy()

    @cached_property
    def years(self) -> "np.ndarray":
        return self._documents["year"].to_numpy()

    @cached_property
    def days(self) -> "np.ndarray":
        """Days since 1970-01-01, or NaN where the date is not known."""
        return self._documents["day"].to_numpy()

    @cached_property
    def n_earlier(self) -> "np.ndarray":
        """The documents earlier than `i` are the first `n_earlier[i]`.

        Earlier goes by date where both dates are known, and otherwise by period.
        """
        import numpy as np

        new_period = np.append(True, np.diff(self.period_no) != 0)
        new_day = new_period | np.append(True, np.diff(self.days) > 0)
        period_starts, day_starts = (
            np.maximum.accumulate(np.arange(len(self)) * new) for new in (new_period, new_day)
        )
        return np.where(np.isnan(self.days), period_starts, day_starts)

    @property
    def vocabulary(self) -> list[str]:
        """The terms, commonest first. A term's place here is its `term_no`."""
        return self.terms.vocabulary

    @property
    def tokens(self) -> "Tokens":
        return self.terms.tokens

    @cached_property
    def counts(self) -> "csr_array":
        from textwake.analysis.text.terms import count_terms

        return count_terms(self.tokens.terms, self.tokens.offsets, len(self.vocabulary))

    @cached_property
    def idf(self) -> "np.ndarray":
        from textwake.analysis.text.terms import idf

        return idf(self.terms.n_documents, len(self))

    @property
    def tfidf(self) -> "csr_array":
        """Rows of unit length, or of zeros. It shares `indices` and `indptr` with `counts`."""
        return self._tfidf_and_norms[0]

    @property
    def tfidf_norms(self) -> "np.ndarray":
        return self._tfidf_and_norms[1]

    @property
    def terms(self) -> "Terms":
        return self._terms_and_boilerplate[0]

    @property
    def boilerplate(self) -> "Boilerplate":
        return self._terms_and_boilerplate[1]

    def hold_scan(self) -> None:
        """Keep the scanned texts until `take_scan`, so that terms and phrases share one scan."""
        self._scan = self._scanned()

    def take_scan(self) -> "list[Scanned]":
        scan = self._scanned()
        self._scan = None
        return scan

    def read(self, doc_nos: "np.ndarray", expression: str = "text") -> dict[int, str]:
        """An SQL expression of `title`, `keywords` and `text`, for some documents.

        Ask for all at once, since each call unpacks nearly all the texts.
        """
        import numpy as np

        doc_nos = np.unique(doc_nos)
        wanted = {"doc_no": doc_nos, "doc_id": self.doc_ids.take(doc_nos)}
        with database.registered(self._con, "textwake_wanted", wanted):
            return dict(self._con.execute(WANTED.format(expression=expression)).fetchall())

    def _scanned(self) -> "list[Scanned]":
        from textwake.stages import scanning

        return self._scan or scanning.scan(self._con, self.doc_ids)

    @cached_property
    def _terms_and_boilerplate(self) -> "tuple[Terms, Boilerplate]":
        from textwake.analysis.text import boilerplate, vocabulary
        from textwake.stages import scanning

        words = scanning.words(self._scanned(), len(self))
        memory.give_back()
        keep = self._options.keep_passage
        removed = boilerplate.remove(words, self._read_bylines(), self.read, keep)
        return vocabulary.find_terms(words, self._options.stop_words), removed

    @cached_property
    def _tfidf_and_norms(self) -> "tuple[csr_array, np.ndarray]":
        from textwake.analysis.text.terms import tfidf_and_norms

        return tfidf_and_norms(self.counts, self.idf)

    def _read_bylines(self) -> "Bylines":
        import pyarrow.compute as pc

        from textwake.analysis.text.boilerplate import Bylines

        rows = self._con.sql(BYLINES).to_arrow_table()
        rows = rows.take(pc.index_in(self.doc_ids, rows["doc_id"].combine_chunks()))
        return Bylines(rows["author"].combine_chunks(), rows["venue"].combine_chunks())

    @cached_property
    def _documents(self) -> "pa.Table":
        documents = self._con.sql(DOCUMENTS).to_arrow_table()
        if not len(documents):
            raise TextwakeError(
                "No document has both a text and a time: load some, or see why in the column "
                "excluded of wake.documents."
            )
        return documents
