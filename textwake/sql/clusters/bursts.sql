-- One row per Kleinberg burst of a word or pair that names a topic. See also `all_bursts`.
-- burst_id: The burst's number: 1 for the strongest.
-- term: A word, or two that stand side by side, case-folded.
-- start_period: The burst's first period.
-- end_period: Its last period.
-- is_ongoing: True if it lasts to the collection's last complete period.
-- strength: Kleinberg's weight: the log of how much likelier a burst makes the term's counts.
-- n_documents: The documents that use the term during the burst.
-- share: Their share of all documents of those periods.
-- share_outside: The share of the documents of all other periods that use the term.
-- cluster_id: The cluster that has the most of the burst's documents.
create or replace view wake.bursts as
select
    bursts.burst_id,
    bursts.term,
    bursts.start_period,
    bursts.end_period,
    bursts.is_ongoing,
    bursts.strength,
    bursts.n_documents,
    bursts.share,
    bursts.share_outside,
    bursts.cluster_id
from wake.all_bursts as bursts
where bursts.left_out is null
order by bursts.burst_id;
