-- Web of Science has "[Anonymous]" for the author of many well-known books. Join such a reference
-- to the named work that it must be. Drop one that could be to any of many works, such as
-- "[Anonymous], 2010, THESIS", which would rank among the most cited.

create temp table textwake_anonymous as
with refs as not materialized (
    select
        ref_no,
        n_uses,
        is_anonymous,
        year,
        heading,
        place_key is not null as has_place,
        -- Web of Science gives a whole book as its first page.
        hash(year, heading_start, volume, nullif(page, '1')) as block
    from textwake_printed
),

anonymous as materialized (
    select refs.*, spellings.work_key
    from refs
    join textwake_spellings as spellings using (ref_no)
    where refs.is_anonymous and not spellings.has_id
),

periodicals as (
    select lower(heading) as name
    from textwake_keyed
    where name in (select lower(heading) from anonymous) and page is not null
    group by name
    having count(distinct volume) >= textwake_volumes_of_periodical()
),

-- A reference that is used once is not worth the search.
named as (
    select
        refs.block,
        spellings.work_key,
        sum(refs.n_uses) as n,
        arg_max(refs.heading, spellings.preference) as heading
    from refs
    semi join (from anonymous where n_uses > 1) using (block)
    join textwake_spellings as spellings using (ref_no)
    where not refs.is_anonymous
    group by refs.block, spellings.work_key
    qualify row_number() over (partition by refs.block order by n desc, spellings.work_key)
        <= textwake_main_works()
),

likeliest as (
    select anonymous.ref_no, named.work_key
    from anonymous
    join named using (block)
    where anonymous.n_uses > 1
        and textwake_same_start(anonymous.heading, named.heading, not anonymous.has_place)
    qualify 2 * named.n > sum(named.n) over (partition by anonymous.ref_no)
)

select
    anonymous.ref_no,
    case when anonymous.has_place or (
        anonymous.year is not null
        and periodicals.name is null
        and contains(anonymous.heading, ' ')
        and not anonymous.heading ^@ '['
    ) then coalesce(likeliest.work_key, anonymous.work_key) end as work_key
from anonymous
left join likeliest using (ref_no)
left join periodicals on periodicals.name = lower(anonymous.heading);

update textwake_spellings as spellings
set work_key = anonymous.work_key
from textwake_anonymous as anonymous
where anonymous.ref_no = spellings.ref_no;

delete from textwake_spellings where work_key is null;

drop table textwake_anonymous;
