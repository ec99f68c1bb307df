-- One row per list of stop words in use.
-- position: Its place among the lists, commonest language first.
-- language: An ISO 639-1 code, or `any` for your own stop words.
-- words: The words, case-folded.
create table if not exists wake.stored_stop_lists (
    position integer not null,
    language varchar not null,
    words varchar[] not null
);
