-- Store every id that leads to a document.

create temp table textwake_issued as
select alias from wake.stored_aliases where was_issued;

delete from wake.stored_aliases;

insert into wake.stored_aliases by name
select alias, doc_id, alias = doc_id or alias in (from textwake_issued) as was_issued
from textwake_aliases;

drop table textwake_aliases;
drop table textwake_issued;
