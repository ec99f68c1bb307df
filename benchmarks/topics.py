"""Topic sampling. Run by itself, it measures the coherence of the topics of a collection:

python -m benchmarks.topics FILE.parquet
"""

import sys
import warnings
from functools import partial
from typing import Any

import numpy as np

from benchmarks.harness import Comparison, Job

SWEEPS = 50
MOST_TOKENS = 20_000_000


def ours(n_topics: int, job: Job) -> str:
    """TIOT is timed, refitting its rates before every sweep. LDA gives the likelihood."""
    from textwake.analysis.topics.fitting import ALPHA, BETA
    from textwake.analysis.topics.gibbs import Chain, Settings
    from textwake.analysis.topics.models import Model

    terms, offsets, years, timed = _sample(job)
    settings = Settings(terms.max() + 1, n_topics, ALPHA, BETA, seed=0)
    lda = Chain(terms, offsets, settings)
    for _ in range(SWEEPS):
        lda.sweep()
    likelihood, citations = lda.log_likelihood(), _made_up_citations(years)
    del lda
    with timed:
        tiot = Model(Chain(terms, offsets, settings), citations)
        for _ in range(SWEEPS):
            tiot.sweep()
    return _quality(job, len(terms), likelihood)


def peer(n_topics: int, job: Job) -> str:
    import tomotopy

    from textwake.analysis.topics.fitting import ALPHA, BETA

    warnings.filterwarnings("ignore", "The training result may differ")
    terms, offsets, _, timed = _sample(job)
    lda = tomotopy.LDAModel(k=n_topics, alpha=ALPHA, eta=BETA, seed=0)
    lda.optim_interval = 0  # or it would fit its priors, and the likelihoods would not compare
    for document in np.split(terms, offsets[1:-1]):
        lda.add_doc(list(map(str, document.tolist())))
    with timed:
        lda.train(SWEEPS, workers=job.threads)
    return _quality(job, len(terms), lda.ll_per_word)


def _sample(job: Job) -> tuple[np.ndarray, np.ndarray, np.ndarray, Any]:
    """Terms, offsets and years of the documents to time, and their timer."""
    from textwake.analysis.topics.fitting import every

    corpus = job.corpus()
    step = -(-len(corpus.tokens.terms) // MOST_TOKENS)
    terms, offsets = every(step, corpus.tokens.terms, corpus.tokens.offsets)
    timed = job.timed(step, f"one document in {step}" if step > 1 else "")
    return np.unique(terms, return_inverse=True)[1], offsets, corpus.years[::step], timed


def _made_up_citations(years: np.ndarray) -> Any:
    """One citation a year on average. The work does not depend on which documents have them."""
    from scipy.sparse import csr_array

    from textwake.analysis.topics.models import Citations

    covered, cohorts = np.unique(years, return_inverse=True)
    observed = covered[:, None] <= covered
    counts = np.random.default_rng(0).poisson(observed[cohorts])
    members = cohorts[:, None] == np.arange(len(covered))
    matrices = (csr_array(matrix, dtype=float) for matrix in (counts, members, observed))
    return Citations(*matrices, gamma1=0.005, gamma2=0.005, pull=1.25)


def _quality(job: Job, n_tokens: int, likelihood: float) -> str:
    speed = (
        ""
        if job.measured.sampled
        else f", {SWEEPS * n_tokens / job.measured.seconds / 1e6:.0f}M tokens/s"
    )
    return f"LDA log likelihood {likelihood:.3f}{speed}"


COMPARISONS = [
    Comparison(f"Topic sampling, {k} topics", partial(ours, k), "tomotopy LDA", partial(peer, k))
    for k in (20, 100)
]


def coherence(term_nos: np.ndarray, present: Any) -> float:
    """The mean normalised pointwise mutual information among some terms."""
    pairs = np.triu_indices(len(term_nos), 1)
    together = (present[:, term_nos].T @ present[:, term_nos]).toarray() / present.shape[0]
    apart = np.outer(together.diagonal(), together.diagonal())[pairs]
    return float(np.mean(np.log(apart) / np.log(together[pairs].clip(1e-12)) - 1))


def quality(path: str) -> None:
    """Print the mean coherence of ToT topics' ten commonest words, for each of three seeds."""
    import textwake
    from textwake.stages.corpus import Corpus
    from textwake.stages.options import TermOptions

    con = textwake.connect()
    textwake.load(con, path)
    present = Corpus(con, TermOptions()).counts.sign().astype(np.float32).tocsc()
    query = """select list(term_no) from wake.topic_terms join wake.stored_terms using (term)
               where model = 'tot' and rank <= 10 group by topic_id"""
    for seed in range(3):
        textwake.analyze(con, only="topics", seed=seed)
        scores = [coherence(np.array(terms), present) for (terms,) in con.sql(query).fetchall()]
        print(f"seed {seed}: {len(scores)} topics, coherence {np.mean(scores):.3f}", flush=True)


if __name__ == "__main__":
    quality(sys.argv[1])
