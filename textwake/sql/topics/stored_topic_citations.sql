-- One row per document with topics and year in which its citations were observed.
-- year: The year of the citations.
-- citations: Their number.
-- expected: Their mean over the observed documents of the same age.
-- capped: The citations, cut down to the level of the top 1% of those documents.
-- capped_expected: The mean of `capped` over those documents.
create table if not exists wake.stored_topic_citations (
    doc_no integer not null,
    year integer not null,
    citations bigint not null,
    expected double not null,
    capped bigint not null,
    capped_expected double not null
);
