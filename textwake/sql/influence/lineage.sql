-- One row per document and earlier source, up to ten: a citation graph inferred from text alone.
-- rank: 1 for the likeliest source. It goes by similarity, and by use of the source's title.
-- source_id: The earlier document, as in `documents`.
-- similarity: The cosine of the two documents' `tfidf` vectors.
-- credit: What the link adds to the source's following, at most 3. Likelier sources get more.
-- is_self: True for a link of `step_self_links`, which `influence` leaves out.
create or replace view wake.lineage as
with lineage_rows as (
    select
        document.doc_id,
        links.rank,
        source.doc_id as source_id,
        links.similarity,
        links.credit,
        own.doc_no is not null as is_self
    from wake.stored_lineage as links
    join wake.stored_corpus as document on document.doc_no = links.doc_no
    join wake.stored_corpus as source on source.doc_no = links.source_no
    left join wake.step_self_links('wake.stored_lineage') as own
        on own.doc_no = links.doc_no and own.source_no = links.source_no
)

from wake.step_guarded('lineage_rows', wake.require_stage('influence'));
