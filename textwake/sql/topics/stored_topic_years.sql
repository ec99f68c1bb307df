-- One row per TIOT topic and year in which any of its documents was observed.
-- year: The year of the citations.
-- n_documents: The sum of the observed documents' weights.
-- tokens: The sum of their tokens in the topic: the paper's E.
-- token_citations: The sum of tokens times citations: the paper's S.
-- token_unit: The size of one independent event in `token_citations`: its variance over its mean.
-- citations: The sum of weight times citations.
-- expected: The sum of weight times expected citations.
-- unit: The size of one independent event in `citations`.
create table if not exists wake.stored_topic_years (
    topic_id integer not null,
    year integer not null,
    n_documents double not null,
    tokens double not null,
    token_citations double not null,
    token_unit double not null,
    citations double not null,
    expected double not null,
    unit double not null
);
