-- Join a work that is cited in part, or with a slip, to the more cited work that it must be. Only
-- works of one block are compared: they share the year, and the start of author and heading.

create temp table textwake_variants as
with blocks as (
    select block from textwake_spellings group by block
    having bool_or(is_open) and min(work_key) <> max(work_key)
),

works as (
    select
        block,
        work_key,
        sum(n_uses)::integer as n_uses,
        arg_max(ref_no, preference) as ref_no,
        bool_or(has_id) as has_id,
        bool_or(is_document) as is_document
    from textwake_spellings
    semi join blocks using (block)
    group by block, work_key
)

select
    works.*,
    printed.style = 'titled' as is_titled,
    -- The surname and first initial, if there is one.
    regexp_extract(lower(strip_accents(replace(printed.author, ',', ''))), '^\S+(?: .)?') as name,
    printed.heading,
    printed.volume,
    -- Web of Science gives a whole book as its first page.
    case when printed.volume is not null or printed.page <> '1' then printed.page end as page,
    row_number() over (
        partition by works.block
        order by works.is_document desc, works.n_uses desc, printed.page is null, works.work_key
    ) as rank
from textwake_printed as printed
join works using (ref_no);

-- A table, since the planner would copy the test of the headings into a CTE, and run it twice.
create temp table textwake_pairs as
select
    variant.work_key,
    variant.n_uses,
    main.work_key as main_key,
    main.n_uses as main_uses,
    variant.has_id
        or (variant.volume is not null and main.volume is null)
        or (variant.volume is not null and variant.page is not null and main.page is null)
        as says_more,
    -- The volume may be a slip, but hardly the page too.
    coalesce(
        variant.page = main.page and (main.page <> '1' or variant.volume = main.volume),
        variant.volume = main.volume,
        true
    ) as numbers_fit,
    variant.heading,
    main.heading as main_heading
from textwake_variants as variant
join textwake_variants as main on main.block = variant.block and main.rank < variant.rank
where main.rank <= textwake_main_works()
    and not variant.is_document
    and not (variant.has_id and main.has_id)
    and ((variant.name || ' ') ^@ (main.name || ' ') or main.name ^@ (variant.name || ' '))
    and (numbers_fit or (variant.is_titled and main.is_titled));

-- Folding words is dear, so the plain case is tried first.
create temp table textwake_joins as
with fits as materialized (
    select
        work_key,
        main_key,
        max(n_uses) as n_uses,
        max(main_uses) as main_uses,
        bool_and(says_more) as says_more
    from textwake_pairs
    where case
        when not numbers_fit then textwake_same_title(heading, main_heading)
        when lower(heading) = lower(main_heading) then true
        else textwake_same_start(heading, main_heading, says_more)
    end
    group by work_key, main_key
),

-- Of several works that a variant fits, one must be cited more than all the others together.
likeliest as (
    from fits
    where main_key not in (select work_key from fits)
    qualify 2 * main_uses > sum(main_uses) over (partition by work_key)
)

-- The same holds among variants that each add another volume, page or id.
select work_key, main_key
from likeliest
qualify not says_more or 2 * n_uses > sum(n_uses) over (partition by main_key, says_more);

update textwake_spellings as spellings
set work_key = joins.main_key
from textwake_joins as joins
where joins.work_key = spellings.work_key;

drop table textwake_joins;
drop table textwake_pairs;
drop table textwake_variants;
