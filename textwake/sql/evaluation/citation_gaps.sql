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
    documents.citations,
    documents.citation_percentile,
    documents.percentile - documents.citation_percentile as gap
from wake.influence as documents
where documents.score is not null and documents.citation_percentile is not null;
