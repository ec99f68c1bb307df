-- One row per document with both an influence score and a citation count, setting one against the
-- other. `undercited` and `overcited` are its two ends.
-- score: Its influence score.
-- percentile: Its percentile by influence within its period.
-- citations: Its citations, as in `document_impact`.
-- citation_percentile: Its percentile by citations within its year.
-- gap: `percentile - citation_percentile`.
create or replace view wake.citation_gaps as
select
    documents.doc_id,
    documents.title,
    documents.year,
    documents.score,
    documents.percentile,
    impact.citations,
    impact.percentile as citation_percentile,
    documents.percentile - impact.percentile as gap
from wake.influence(with_self_share := false) as documents
join wake.document_impact as impact on impact.doc_id = documents.doc_id
where documents.score is not null and impact.expected_citations > 0
    and wake.require_stage('influence');
