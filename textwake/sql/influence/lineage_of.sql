-- One row per source and follower of the given documents, with the terms that they share.
-- `ids` is one `doc_id` or a list of them; `n` (default 10) is the most of each role to give.
--
-- role: `source` for an earlier document, `follower` for a later one.
-- rank: 1 for the likeliest source, and for the follower that gives most credit.
--   Self-followers come last.
-- other_id: The source or follower, as in `documents`.
-- title: Its title.
-- period: Its period.
-- similarity: The cosine of the two documents' `tfidf` vectors.
-- credit: What the link adds to the earlier document's following.
-- is_self: True for a link of `step_self_links`, which `influence` leaves out.
-- shared_terms: The six terms that add most to their similarity.
create or replace macro wake.lineage_of(ids, n := 10, collection_id := '$collection') as table
with asked as (
    select corpus.doc_no, corpus.doc_id
    from wake.stored_corpus as corpus
    -- As JSON, one id and a list of ids can be read by the same expression.
    where corpus.doc_id in (select unnest(json_extract_string(to_json([ids]), ['$[0]'])
        || json_extract_string(to_json([ids]), '$[0][*]')))
),

links_of_asked as materialized (
    select links.doc_no, links.rank, links.source_no, links.similarity, links.credit
    from wake.stored_lineage as links
    where links.doc_no in (select asked.doc_no from asked)
        or links.source_no in (select asked.doc_no from asked)
),

marked as materialized (
    select links.*, own.doc_no is not null as is_self
    from links_of_asked as links
    left join wake.step_self_links(links_of_asked) as own
        on own.doc_no = links.doc_no and own.source_no = links.source_no
),

linked as (
    select
        asked.doc_no, asked.doc_id, 'source' as role, links.rank as place,
        links.source_no as other_no, links.similarity, links.credit, links.is_self
    from asked
    join marked as links on links.doc_no = asked.doc_no
    union all
    select
        asked.doc_no, asked.doc_id, 'follower',
        row_number() over (
            partition by asked.doc_no order by links.is_self, links.credit desc, links.doc_no
        ),
        links.doc_no, links.similarity, links.credit, links.is_self
    from asked
    join marked as links on links.source_no = asked.doc_no
),

shown as materialized (
    select linked.*, corpus.doc_id as other_id
    from linked
    join wake.stored_corpus as corpus on corpus.doc_no = linked.other_no
    where linked.place <= n
),

entries as materialized (
    select entries.doc_no, entries.term_no, entries.weight
    from wake.step_term_weights as entries
    where entries.doc_no in (select unnest([shown.doc_no, shown.other_no]) from shown)
),

shared as (
    select
        shown.doc_no,
        shown.other_no,
        list(terms.term order by own.weight::double * other.weight desc, terms.term)[:6] as terms
    from shown
    join entries as other on other.doc_no = shown.other_no
    join entries as own on own.doc_no = shown.doc_no and own.term_no = other.term_no
    join wake.stored_terms as terms on terms.term_no = own.term_no
    group by all
),

lineage_of_rows as (
    select
        shown.doc_id,
        shown.role,
        shown.place as rank,
        shown.other_id,
        documents.title,
        documents.period,
        shown.similarity,
        shown.credit,
        shown.is_self,
        shared.terms as shared_terms
    from shown
    join shared on shared.doc_no = shown.doc_no and shared.other_no = shown.other_no
    join wake.documents as documents on documents.doc_id = shown.other_id
    order by shown.doc_id, shown.role desc, shown.place
)

from wake.step_guarded(
    wake.require_collection(collection_id, 'lineage_of_rows'), wake.require_stage('influence')
);
