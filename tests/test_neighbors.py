import json

import numpy as np
import pytest

import textwake
from tests import databases, planted
from textwake import TextwakeError

ALL = "select * from wake.neighbors order by all"


def neighbors_of(rows):
    with databases.empty() as con:
        textwake.load(con, planted.table(rows), period="year")
        textwake.analyze(con, only="neighbors")
        return con.sql(ALL).fetchall()


def dated(texts):
    return [{"id": str(i), "text": text, "year": 2000 + i % 3} for i, text in enumerate(texts)]


TRUE_SIMILARITIES = {
    "tfidf": """
        select a.doc_id, b.doc_id as neighbor_id, sum(a.weight * b.weight) as similarity
        from wake.document_terms a join wake.document_terms b using (term) group by all""",
    "lsa": """
        select a.doc_id, b.doc_id as neighbor_id, list_dot_product(a.vector, b.vector) similarity
        from wake.embeddings a, wake.embeddings b where a.space = 'lsa' and b.space = 'lsa'""",
}


@pytest.mark.parametrize("space", TRUE_SIMILARITIES)
def test_stored_neighbors_equal_brute_force(built, space):
    query = f"""
        with pairs as (
            select *, row_number() over (partition by doc_id order by similarity desc) as rank
            from ({TRUE_SIMILARITIES[space]}) where doc_id != neighbor_id)
        select count(*), max(abs(n.similarity - by_rank.similarity)),
            max(abs(n.similarity - by_pair.similarity))
        from wake.neighbors n
        join pairs by_rank on by_rank.doc_id = n.doc_id and by_rank.rank = n.rank
        join pairs by_pair on by_pair.doc_id = n.doc_id and by_pair.neighbor_id = n.neighbor_id
        where n.space = ?"""
    [(n_rows, *errors)] = built.execute(query, [space]).fetchall()
    assert n_rows == 50 * len(planted.documents())
    assert max(errors) < 1e-5


def test_the_recall_is_recorded(built):
    [(details,)] = built.sql("select details from wake.stages where stage = 'neighbors'").fetchall()
    assert json.loads(details)["lsa"]["recall"] == 1
    assert json.loads(details)["tfidf"]["recall"] == 1


def test_neither_input_order_nor_time_changes_a_neighbor():
    random = np.random.default_rng(0)
    texts = {" ".join(random.choice(planted.WORDS[:8], 3)) for _ in range(200)}  # many ties
    rows = dated(sorted(texts))
    reversed_time = [row | {"year": 4000 - row["year"]} for row in rows[::-1]]
    assert neighbors_of(rows) == neighbors_of(reversed_time)


def test_documents_that_share_no_word_are_no_tfidf_neighbors():
    found = neighbors_of(dated(["salt marsh", "salt flat", "peat bog", "peat fire", "alone"]))
    pairs = {(doc_id, other) for space, doc_id, _, other, _ in found if space == "tfidf"}
    assert pairs == {("0", "1"), ("1", "0"), ("2", "3"), ("3", "2")}
    assert {row[1] for row in found} == {row[3] for row in found} == set("0123")


def test_words_that_are_in_every_document_get_a_message():
    with pytest.raises(TextwakeError, match="load more documents"):
        neighbors_of(dated(["salt marsh", "salt flat"]))


@pytest.mark.parametrize(
    "texts",
    [
        [
            "我们研究长江流域的洪水",
            "今年长江流域发生洪水",
            "铁路运输价格上涨了",
            "新的铁路运输计划",
        ],
        ["北海道で地震が起きた", "地震のあと北海道へ行く", "新しいカメラを買う", "カメラの値段"],
        ["ชาวนาปลูกข้าวหอมมะลิ", "ราคาข้าวหอมมะลิสูง", "รถไฟฟ้าสายสีเขียว", "สถานีรถไฟฟ้าใหม่"],
    ],
    ids=["Chinese", "Japanese", "Thai"],
)
def test_text_without_spaces_finds_its_neighbors(texts):
    closest = [other for _, _, rank, other, _ in neighbors_of(dated(texts)) if rank == 1]
    assert closest == list("1032") * 2


def test_the_stored_embeddings_are_of_unit_length_but_for_rounding(built):
    query = "select max(abs(list_dot_product(vector, vector) - 1)) from wake.embeddings"
    assert built.sql(query).fetchall()[0][0] < 1e-4
