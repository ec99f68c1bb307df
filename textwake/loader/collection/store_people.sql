-- Store who is who. `textwake_who` has a row for each of `textwake_mentions`, in the same order.

create temp table textwake_authorships as
select mentions.doc_id, mentions.position, who.author_id, mentions.printed_name
from textwake_mentions as mentions
positional join textwake_who as who
where who.author_id is not null;

-- An id that is no longer in use leads to whoever now has most of its names.
create temp table textwake_former as
with lost as (
    select author_id as alias, author_id from wake.stored_authors
    union all
    select alias, author_id from wake.stored_author_aliases
),

heirs as (
    select lost.alias, new.author_id, count(*) as n
    from lost
    anti join textwake_people as people on people.author_id = lost.alias
    join wake.stored_authorships as old using (author_id)
    join wake.stored_aliases as aliases on aliases.alias = old.doc_id
    join textwake_authorships as new on new.doc_id = aliases.doc_id and new.position = old.position
    group by all
)

select alias, arg_min(author_id, (-n, author_id)) as author_id from heirs group by alias;

delete from wake.stored_author_aliases;
delete from wake.stored_authorships;
delete from wake.stored_authors;

insert into wake.stored_author_aliases by name from textwake_former;
insert into wake.stored_authorships by name from textwake_authorships;
insert into wake.stored_authors by name from textwake_people;

drop table textwake_former;
drop table textwake_authorships;
drop table textwake_mentions;
