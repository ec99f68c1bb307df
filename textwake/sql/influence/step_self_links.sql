-- One row per link that does not count as following, because its two documents have an author in
-- common. `links` names a table, view or CTE with `doc_no` and `source_no`, whose rows these are.
-- source_no: The earlier document's number in `stored_corpus`.
create or replace macro wake.step_self_links(links) as table
with people as materialized (from wake.step_repeat_authors)

select distinct given.*
from query_table(links) as given
join people as follower on follower.doc_no = given.doc_no
semi join people as source on source.doc_no = given.source_no and source.person = follower.person;
