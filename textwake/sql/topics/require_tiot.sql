-- True if TIOT's results are current; otherwise an error that says what to run or to load.
create or replace macro wake.require_tiot() as (
    select case
        when not wake.require_stage('topics') then false
        when count(*) > 0 then true
        when exists (from wake.stored_yearly_citations) then error(
            'Topical impact needs yearly citations of documents that have a text, and none of them '
            || 'is cited: load more with textwake load DB --citations FILE'
        )
        else error(
            'Topical impact needs yearly citations: load links, or a table of doc_id, year and '
            || 'citations, with textwake load DB --citations FILE, or an export that has references '
            || 'or counts by year; then run textwake analyze DB --only topics'
        )
    end
    from wake.stored_topics as topics
    where topics.model = 'tiot'
);
