-- One row per document that led in text but was little cited: in the top fifth of its period by
-- influence, and in the lower half of its year by citations.
-- score: Its influence score.
-- percentile: Its percentile by influence within its period.
-- citations: Its citations, as in `document_impact`.
-- citation_percentile: Its percentile by citations within its year.
-- gap: How far apart the two percentiles are.
create or replace view wake.undercited as
select gaps.*
from wake.citation_gaps as gaps
where gaps.percentile >= 80 and gaps.citation_percentile <= 50;
