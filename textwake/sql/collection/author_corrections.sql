-- Your own corrections of who is who. Insert, change or delete rows: `authors`, `authorships` and
-- every ranking of people follow at once, and loads leave this table alone.
-- name: Whom to correct: an `author_id` for all of that person's names, or one printed name.
-- same_as: Who that really is: an `author_id` or a printed name, or a new name for a new person.
-- doc_id: The one document to which this applies; null for all.
create table if not exists wake.author_corrections (
    name varchar not null,
    same_as varchar not null,
    doc_id varchar
);
