-- One row per document that was much cited but little followed in text: in the top fifth of its
-- year by citations, with at least three, and in the lower half of its period by influence.
-- score: Its influence score.
-- percentile: Its percentile by influence within its period.
-- citations: Its citations, as in `document_impact`.
-- citation_percentile: Its percentile by citations within its year.
-- gap: How far apart the two percentiles are.
create or replace view wake.overcited as
select gaps.* replace (-gaps.gap as gap)
from wake.citation_gaps as gaps
where gaps.citation_percentile >= 80 and gaps.citations >= 3 and gaps.percentile <= 50;
