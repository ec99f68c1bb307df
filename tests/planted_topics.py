"""Collections drawn from the topic models themselves."""

import datetime
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

import textwake
from tests.planted import WORDS

YEARS = np.arange(2001, 2011)
OWN_WORDS = 30


@dataclass
class Field:
    """Topic `k` owns the words `WORDS[30 * k : 30 * (k + 1)]`, and sometimes uses any other."""

    weights: np.ndarray  # documents by topics
    years: np.ndarray
    table: pa.Table

    def yearly(self, counts):
        """A table of yearly citations, from documents by `YEARS`."""
        docs, years = np.nonzero(self.years[:, None] <= YEARS)
        ids = self.table["id"].take(docs)
        return pa.table({"doc_id": ids, "year": YEARS[years], "citations": counts[docs, years]})

    def analyze(self, con, counts=None, **options):
        """Load and fit, and give the id that each planted topic got in the last model."""
        yearly = None if counts is None else self.yearly(counts)
        textwake.load(con, self.table, citations=yearly, name="field")
        n_topics = self.weights.shape[1]
        textwake.analyze(con, only="topics", **{"topics": n_topics} | options)
        return found_ids(con, "tot" if counts is None else "tiot", n_topics)


def field(rng, n, prevalence, mixing=0.05, shapes=None, length=40):
    """`shapes` gives each topic's Beta distribution over time; by default all are uniform."""
    prevalence = np.array(prevalence) / np.sum(prevalence)
    k = len(prevalence)
    weights = rng.dirichlet(mixing * k * prevalence, n)
    own = np.kron(np.eye(k), 1 / np.arange(3, OWN_WORDS + 3))
    words = 0.95 * own / own.sum(axis=1, keepdims=True) + 0.05 / own.shape[1]
    a, b = np.transpose(shapes or [(1, 1)] * k)[:, rng.multinomial(1, weights).argmax(axis=1)]
    first = datetime.date(YEARS[0], 1, 1)
    dates = [first + datetime.timedelta(int(t * 365.2 * len(YEARS))) for t in rng.beta(a, b)]
    vocabulary = np.array(WORDS[: own.shape[1]])
    texts = [" ".join(rng.choice(vocabulary, length, p=row)) for row in weights @ words]
    table = pa.table({"id": [f"d{i}" for i in range(n)], "text": texts, "date": dates})
    return Field(weights, np.array([date.year for date in dates]), table)


def found_ids(con, model, n_topics):
    """For each planted topic, the fitted topic that gives its words the most probability."""
    query = """select arg_max(topic_id, mass) from (
                   select topic_id, sum(probability) as mass from wake.topic_terms
                   where model = ? and list_contains(?, term) group by topic_id)"""
    return [
        con.execute(query, [model, WORDS[OWN_WORDS * k :][:OWN_WORDS]]).fetchall()[0][0]
        for k in range(n_topics)
    ]


def realistic_counts(rng, field, rates):
    """Citations with ageing, inflation and a heavy tail, given rates as topics by `YEARS`."""
    ages = (YEARS - field.years[:, None]).clip(0)
    ageing = (ages + 0.5) * np.exp(-ages / 3)
    inflation = 1.1 ** (YEARS - YEARS[0])
    quality = rng.lognormal(-0.5, 1, (len(ages), 1))
    return rng.poisson(field.weights @ rates * ageing * inflation * quality)
