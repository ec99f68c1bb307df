import random

import pytest

import textwake
from tests.literal_records import rows, state
from textwake.loader.fields.passages import split

SENTENCE = "One two three four five six seven eight nine ten. "


def lengths(text, length):
    passages = split(text, length)
    assert "".join("".join(passages).split()) == "".join(text.split())
    return [len(passage.split()) for passage in passages]


def test_passages_end_at_paragraphs_and_leave_no_scrap():
    text = "\n\n".join([SENTENCE * 3, SENTENCE * 14, SENTENCE * 12, SENTENCE * 16, "Thank you."])
    assert lengths(text, 150) == [170, 120, 162]


def test_sentences_do_where_there_are_no_paragraphs_and_words_where_there_are_none():
    assert lengths(SENTENCE * 10, 32) == [30, 30, 40]
    assert lengths("word " * 100, 25) == [25, 25, 50]
    assert split("河水涨了很多。" * 9, 12) == ["河水涨了很多。" * 4, "河水涨了很多。" * 5]


def test_wrapped_lines_are_not_paragraphs():
    text = "One two three four five six\nseven eight nine ten. " * 12
    assert all(passage.endswith("ten.") for passage in split(text, 25))


def speeches():
    """Each has its own favourite words, so its passages are most like each other."""
    rng = random.Random(1)
    words = ["".join(rng.choices("bcdfgaeiou", k=7)) for _ in range(120)]
    found = []
    for no in range(24):
        own = rng.sample(words, 25)
        paragraphs = [" ".join(rng.choices(own, k=30)) + "." for _ in range(2 + no % 3)]
        found.append(
            {
                "id": f"s{no}",
                "year": 2000 + no // 3,
                "text": "\n\n".join(paragraphs),
                "authors": ["Ada Moss", "Bo Reed"][no % 2],
                "citation_count": no,
                "hall": f"hall {no}",
            }
        )
    return found


@pytest.fixture(scope="module")
def cut():
    with textwake.connect(":memory:") as con:
        links = [{"citing_id": "s9", "cited_id": "s1"}]
        textwake.load(con, speeches(), passages=30, citations=[links])
        textwake.analyze(con, only=["neighbors", "influence"])
        yield con


def test_passages_keep_their_parents_columns(cut):
    query = """select doc_id, passage_no, year, hall, printed_name
               from wake.document_details join wake.authorships using (doc_id)
               where parent_id = 's4' order by passage_no"""
    assert cut.sql(query).fetchall() == [
        (doc_id, no, 2001, "hall 4", "Ada Moss")
        for no, doc_id in enumerate(["s4", "s4#2", "s4#3"], 1)
    ]
    assert cut.sql("select sum(n_documents) from wake.periods").fetchall()[0] == (72,)


def test_citations_and_documents_are_counted_once(cut):
    assert cut.sql("select sum(citation_count) from wake.documents").fetchall()[0] == (276,)
    assert cut.sql("select citing_id, cited_id from wake.citations").fetchall() == [("s9", "s1")]
    assert cut.sql("select count(*) from wake.document_impact('collection')").fetchall()[0] == (24,)
    found = cut.sql("select n_documents, citations from wake.author_impact order by name")
    assert found.fetchall() == [(12, 132), (12, 144)]
    scored = "select count(influence), sum(citations) filter (influence is not null)"
    ranked = "select sum(n_documents), sum(citations) from wake.author_influence"
    assert cut.sql(ranked).fetchall() == cut.sql(f"{scored} from wake.parent_scores").fetchall()
    assert cut.sql("select n_documents from wake.author_lead_lag").fetchall() == [(12,), (12,)]


def test_passages_of_one_parent_are_neither_neighbors_nor_lineage(cut):
    parent = "split_part({}, '#', 1)".format
    for view, other in (("neighbors", "neighbor_id"), ("lineage", "source_id")):
        query = f"select count(*), count_if({parent('doc_id')} = {parent(other)}) from wake.{view}"
        n_links, n_siblings = cut.sql(query).fetchall()[0]
        assert n_links > 0 and n_siblings == 0
    assert cut.sql("select max(rank) from wake.neighbors").fetchall()[0] == (50,)


def test_scores_roll_up_to_the_parent(cut):
    scores = cut.sql("select score, doc_id from wake.influence where doc_id like 's5%'").fetchall()
    query = """select n_passages, influence, best_influence, citations
               from wake.parent_scores where parent_id = 's5'"""
    mean = sum(score for score, _ in scores) / 4
    assert cut.sql(query).fetchall()[0] == pytest.approx((4, mean, max(scores)[0], 5))


def test_the_length_holds_until_another_is_given():
    def count():
        return con.sql("select count(*), count(distinct doc_id) from wake.documents").fetchall()[0]

    rows = speeches()
    with textwake.connect(":memory:") as con:
        textwake.load(con, rows[:3], name="talks", passages=30)
        textwake.load(con, [*rows[:3], rows[3] | {"id": "s1#2"}], name="talks")
        assert count() == (11, 11)
        textwake.load(con, [*rows[:3], rows[3] | {"id": "s1#2"}], name="talks", passages=0)
        assert count() == (4, 4)
        assert con.sql("select count(*) from wake.authorships").fetchall()[0] == (4,)


def test_the_opening_words_are_not_read_as_a_title(cut):
    query = """select count(title), count(wake.step_own_title(title, text, passage_no))
               from wake.documents"""
    assert cut.sql(query).fetchall() == [(72, 0)]
    assert cut.sql("select wake.step_own_title('And yet…', 'Tides turn.', 1)").fetchall() == [
        ("And yet…",)
    ]


def test_leaving_documents_out_gives_what_a_whole_load_would(con):
    def derived():
        return state(con), rows(con, "from wake.document_venues order by all")

    table = [speech | {"venue": speech["hall"]} for speech in speeches()]
    textwake.load(con, table, passages=30)
    whole = derived()
    textwake.exclude(con, "year < 2002")
    without = derived()
    assert without != whole
    textwake.load(con, passages=0, source=table)
    textwake.load(con, passages=30, source=table)
    assert derived() == without
    textwake.include(con)
    assert derived() == whole
