-- One row per spelling of an institution, venue or keyword, with `thesaurus` applied. What the
-- thesaurus leaves out has no row.
-- spelling_no: Its number. It changes with every load.
-- kind: `institution`, `venue` or `keyword`.
-- spelling: As printed.
-- id: What it stands for, the same for all of that one's spellings.
-- name: The name shown for that.
-- country: An institution's country.
-- parent_id: The `id` of the body that an institution is part of.
-- n_mentions: How often this spelling is printed.
create or replace view wake.spellings as
with recursive corrections as materialized (
    select
        kinds.kind,
        wake.step_label_key(given.label) as label,
        nullif(trim(given.replace_by), '') as new_name,
        wake.step_label_key(new_name) as new_label,
        trim(given.label) is not distinct from new_name as sets_apart
    from wake.thesaurus as given
    join (values ('institution'), ('venue'), ('keyword')) as kinds (kind)
        on kinds.kind = coalesce(given.kind, kinds.kind)
),

parted as materialized (
    select
        stored.* replace (
            coalesce('own:' || apart.label, stored.id) as id,
            coalesce(apart.new_name, stored.name) as name,
            case when apart.label is null then stored.parent_id end as parent_id
        )
    from wake.stored_spellings as stored
    left join (
        select kind, label, min(new_name) as new_name from corrections where sets_apart group by all
    ) as apart on apart.kind = stored.kind and apart.label = wake.step_label_key(stored.spelling)
    where stored.kind in (select kind from corrections)
),

printed as (
    select
        parted.kind,
        parted.id,
        parted.n_mentions,
        unnest(list_distinct([
            wake.step_label_key(parted.spelling), wake.step_label_key(parted.name), wake.step_label_key(parted.id)
        ])) as label,
        wake.step_label_key(parted.name) as name_label
    from parted
),

-- A spelling that strayed to another now and then must not carry that one along.
labels as materialized (
    select printed.kind, printed.id, printed.label, sum(printed.n_mentions) as n
    from printed
    group by printed.kind, printed.id, printed.label
    qualify bool_or(printed.label = printed.name_label)
        or 10 * n > max(n) over (partition by printed.kind, printed.label)
),

-- A name that nothing bears is a new one, which another row may correct in its turn.
bearers as (
    select labels.kind, labels.label, labels.id, labels.n as n_mentions from labels
    union all
    select corrections.kind, corrections.new_label, 'own:' || corrections.new_label, 0
    from corrections
    where corrections.new_label is not null
),

targets as (
    select bearers.kind, bearers.label, arg_min(bearers.id, (-bearers.n_mentions, bearers.id)) as id
    from bearers
    where bearers.label in (select new_label from corrections)
    group by all
),

-- Of two rows on one thing, a move elsewhere outweighs a change of name.
moves as materialized (
    select distinct on (bearers.kind, bearers.id)
        bearers.kind, bearers.id, targets.id as new_id, corrections.new_name
    from corrections
    join bearers using (kind, label)
    left join targets on targets.kind = corrections.kind and targets.label = corrections.new_label
    where not corrections.sets_apart
    order by bearers.kind, bearers.id, bearers.id is not distinct from targets.id, new_name
),

chains as (
    select moves.kind, moves.id, moves.new_id, moves.new_name, [moves.id] as path
    from moves
    union all
    select chains.kind, chains.id, moves.new_id, moves.new_name, list_append(chains.path, moves.id)
    from chains
    join moves on moves.kind = chains.kind and moves.id = chains.new_id
    where not list_contains(chains.path, moves.id)
),

-- A chain that runs in a circle ends at the circle's first id.
ends as materialized (
    select distinct on (chains.kind, chains.id)
        chains.kind,
        chains.id,
        case when list_contains(chains.path, chains.new_id)
            then list_min(chains.path[list_position(chains.path, chains.new_id):])
            else chains.new_id
        end as end_id,
        chains.new_name
    from chains
    order by chains.kind, chains.id, len(chains.path) desc
),

-- A name that the thesaurus gives is shown, unless the same in other letters is shown already.
successors as (
    select
        ends.kind,
        ends.end_id,
        coalesce(
            min(ends.new_name) filter (
                wake.step_label_key(ends.new_name) <> wake.step_label_key(coalesce(known.name, ''))
                and (ends.id = ends.end_id or known.id is null)
            ),
            min(known.name),
            min(ends.new_name)
        ) as name,
        min(known.country) as country
    from ends
    left join parted as known on known.kind = ends.kind and known.id = ends.end_id
    group by ends.kind, ends.end_id
),

moved as (
    select
        parted.* replace (case when ends.id is null then parted.id else ends.end_id end as id)
    from parted
    left join ends using (kind, id)
)

select
    moved.spelling_no,
    moved.kind,
    moved.spelling,
    moved.id,
    coalesce(successors.name, moved.name) as name,
    coalesce(successors.country, moved.country) as country,
    nullif(case when parents.id is null then moved.parent_id else parents.end_id end, moved.id)
        as parent_id,
    moved.n_mentions
from moved
left join successors on successors.kind = moved.kind and successors.end_id = moved.id
left join ends as parents on parents.kind = moved.kind and parents.id = moved.parent_id
where moved.id is not null
union all
select
    stored.spelling_no, stored.kind, stored.spelling, stored.id, stored.name, stored.country,
    nullif(stored.parent_id, stored.id), stored.n_mentions
from wake.stored_spellings as stored
where stored.id is not null and stored.kind not in (select kind from corrections);
