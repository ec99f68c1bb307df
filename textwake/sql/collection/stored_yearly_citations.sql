-- One row per document whose citations were observed in any year.
-- basis: `source` or `collection`.
-- years: The years in which it was observed.
-- cited_years: Those in which it was cited.
-- counts: Its citations in each of `cited_years`.
create table if not exists wake.stored_yearly_citations (
    doc_id varchar not null,
    basis varchar not null,
    years integer[] not null,
    cited_years integer[],
    counts bigint[]
);
