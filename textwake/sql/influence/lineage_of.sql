-- One row per source and follower of the given documents, with the terms that they share.
-- `ids` is one `doc_id` or a list of them; `n` (default 10) is the most of each role to give.
--
-- role: `source` for an earlier document, `follower` for a later one.
-- rank: 1 for the likeliest source, and for the follower that gives most credit.
-- other_id: The source or follower, as in `documents`.
-- title: Its title.
-- period: Its period.
-- similarity: The cosine of the two documents' `tfidf` vectors.
-- credit: What the link adds to the earlier document's following.
-- is_self: True if the two have an author in common.
-- shared_terms: The six terms that add most to their similarity.
create or replace macro wake.lineage_of(ids, n := 10) as table
with asked as (
    select corpus.doc_no, corpus.doc_id
    from wake.stored_corpus as corpus
    -- As JSON, one id and a list of ids can be read by the same expression.
    where corpus.doc_id in (select unnest(json_extract_string(to_json([ids]), ['$[0]'])
        || json_extract_string(to_json([ids]), '$[0][*]')))
),

linked as (
    select
        asked.doc_no, asked.doc_id, 'source' as role, links.rank as place,
        links.source_no as other_no, links.similarity, links.credit
    from asked
    join wake.stored_lineage as links on links.doc_no = asked.doc_no
    union all
    select
        asked.doc_no, asked.doc_id, 'follower',
        row_number() over (partition by asked.doc_no order by links.credit desc, links.doc_no),
        links.doc_no, links.similarity, links.credit
    from asked
    join wake.stored_lineage as links on links.source_no = asked.doc_no
),

shown as materialized (
    select linked.*, corpus.doc_id as other_id
    from linked
    join wake.stored_corpus as corpus on corpus.doc_no = linked.other_no
    where linked.place <= n
),

entries as materialized (
    select entries.doc_no, entries.term_no, entries.weight
    from wake.stored_document_terms as entries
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

written as (
    select authorships.doc_id, list(authorships.author_id) as people
    from wake.authorships as authorships
    where authorships.doc_id in (select unnest([shown.doc_id, shown.other_id]) from shown)
    group by authorships.doc_id
)

select
    shown.doc_id,
    shown.role,
    shown.place as rank,
    shown.other_id,
    documents.title,
    documents.period,
    shown.similarity,
    shown.credit,
    coalesce(list_has_any(own.people, other.people), false) as is_self,
    shared.terms as shared_terms
from shown
join shared on shared.doc_no = shown.doc_no and shared.other_no = shown.other_no
join wake.documents as documents on documents.doc_id = shown.other_id
left join written as own on own.doc_id = shown.doc_id
left join written as other on other.doc_id = shown.other_id
where wake.require_stage('influence')
order by shown.doc_id, shown.role desc, shown.place;
