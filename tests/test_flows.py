import pytest

from tests.histories import analyze, documents, select, theme

YEARS = range(2001, 2013)
BACKGROUND = [theme(0), theme(1)]


def change(before, after, seed=0):
    return documents(YEARS, lambda year: BACKGROUND + (before if year < 2007 else after), seed=seed)


def events(con):
    """Each event, with the themes in the terms of its node and of its other nodes."""
    terms = dict(select(con, "select node_id, terms from wake.flow_nodes"))

    def themes(node):
        return {n for n in range(8) if set(terms[node]) & set(theme(n))}

    found = select(con, "select event, period, node_id, other_node_ids from wake.flow_events")
    return [(kind, when, themes(node), sorted(map(min, map(themes, others))))
            for kind, when, node, others in found]  # fmt: skip


@pytest.mark.parametrize("seed", [0, 1])
def test_a_planted_split_is_the_only_event(con, seed):
    analyze(con, change([theme(2, 3)], [theme(2), theme(3)], seed))
    [(kind, period, trunk, branches)] = events(con)
    assert (kind, period, branches) == ("split", "2007", [2, 3])
    assert trunk <= {2, 3}


@pytest.mark.parametrize("clusters", [None, 2])
def test_a_planted_merge_is_the_only_event(con, clusters):
    analyze(con, change([theme(2), theme(3)], [theme(2, 3)]), clusters=clusters)
    [(kind, period, _, sources)] = events(con)
    assert (kind, period, sources) == ("merge", "2007", [2, 3])


def test_a_planted_birth_and_end(con):
    analyze(con, change([theme(2)], [theme(3)]))
    assert events(con) == [("birth", "2007", {3}, []), ("end", "2007", {2}, [])]


@pytest.mark.parametrize(
    "themes",
    [
        [theme(0), theme(1), theme(2)],
        [theme(*range(12))],
        [theme(n, n + 1) for n in range(14)],
    ],
    ids=["fewer themes than clusters", "no themes", "more themes, which overlap"],
)
def test_an_unchanging_collection_has_no_events_bursts_or_founders(con, themes):
    analyze(con, documents(YEARS, lambda year: themes))
    assert select(con, "select max(window_no) from wake.flow_nodes") == [(4,)]
    for view in "flow_events", "all_bursts", "founders":
        assert select(con, f"from wake.{view}") == []


def test_nodes_hold_every_document_and_links_join_consecutive_windows(con):
    analyze(con, change([theme(2), theme(3)], [theme(2, 3)]))
    counted = """select node_id, count(*) from wake.document_flows
                 join wake.documents using (doc_id) join wake.flow_nodes using (node_id)
                 where period between start_period and end_period group by 1 order by 1"""
    sizes = select(con, "select node_id, n_documents from wake.flow_nodes")
    assert select(con, counted) == sizes
    assert sum(n for _, n in sizes) == 600
    inflows = """select b.node_id, sum(links.n_documents) from wake.flow_links as links
                 join wake.flow_nodes as a on a.node_id = from_node_id
                 join wake.flow_nodes as b on b.node_id = to_node_id
                 where b.window_no = a.window_no + 1 group by 1 order by 1"""
    assert select(con, inflows) == sizes[4:]
