-- Store who is who. `textwake_former` leads from each id of an earlier load to its person.

delete from wake.stored_author_aliases;
delete from wake.stored_authorships;
delete from wake.stored_authors;

insert into wake.stored_author_aliases by name
select former.alias, former.author_id
from textwake_former as former
anti join textwake_people as people
    on people.author_id = former.alias;

insert into wake.stored_authorships by name
select mentions.doc_id, mentions.position, who.author_id, mentions.printed_name
from textwake_names as mentions
join textwake_who as who using (mention_no);

insert into wake.stored_authors by name from textwake_people;

drop view textwake_mentions;
drop table textwake_former_names;
drop table textwake_names;
