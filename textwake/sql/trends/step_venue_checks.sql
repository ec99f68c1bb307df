-- One row per claim of `venues`, from `step_count_venues`, for which venues can tell anything: does the
-- change remain with their mix held fixed? Each venue keeps Mantel and Haenszel's weight, which is
-- large only if it has many documents in both spans, and 0 if it entered or left.
-- change: The later share minus the earlier, at that fixed mix.
-- note: If the change does not remain, what is left of it, and the venues that explain most.
create or replace macro wake.step_venue_checks(
    venues,
    margins,
    least_weight := 5 -- what one venue has with ten documents in each span: less tells nothing
) as table
with weighted as (
    select
        given.*,
        total_earlier * total_later / (total_earlier + total_later) as weight,
        total_earlier / sum(total_earlier) over whole as mix_earlier,
        total_later / sum(total_later) over whole as mix_later,
        -- What the venue's growth or decline alone does to the topic's share, in the claim's direction.
        given.direction * (mix_later - mix_earlier) * (
            (n_earlier + n_later) / (total_earlier + total_later)
            - sum(n_earlier + n_later) over whole / sum(total_earlier + total_later) over whole
        ) as effect
    from query_table(venues) as given
    window whole as (partition by given.cluster_id, given.claim)
),

described as (
    select
        weighted.*,
        coalesce(weighted.venue, 'small or unnamed venues') || case
            when total_earlier = 0 then format(' entered ({:.1f}% of documents)', 100 * mix_later)
            when total_later = 0 then format(' left ({:.1f}% of documents)', 100 * mix_earlier)
            else format(' went from {:.1f}% to {:.1f}% of documents', 100 * mix_earlier, 100 * mix_later)
        end as story,
        weighted.effect >= max(weighted.effect) over (partition by cluster_id, claim) / 4 as is_main
    from weighted
),

fixed as (
    select
        described.cluster_id,
        described.claim,
        described.is_made,
        described.direction,
        sum(n_later) / sum(total_later) - sum(n_earlier) / sum(total_earlier) as plain_change,
        sum(weight * n_earlier / nullif(total_earlier, 0)) / sum(weight) as earlier_share,
        sum(weight * n_later / nullif(total_later, 0)) / sum(weight) as later_share,
        -- The numbers of documents that these weighted shares are worth.
        sum(weight) ^ 2 / sum(weight ^ 2 / nullif(total_earlier, 0)) as earlier_size,
        sum(weight) ^ 2 / sum(weight ^ 2 / nullif(total_later, 0)) as later_size,
        list(story order by effect desc, story) filter (where is_main)[:3] as stories
    from described
    group by all
    having count(described.venue) > 0 and sum(weight) >= least_weight
),

bounded as (
    select
        fixed.*,
        round(fixed.later_share - fixed.earlier_share, 12) as change,
        wake.step_wilson(least(earlier_share, 1) * earlier_size, earlier_size, margin.single_z) as earlier,
        wake.step_wilson(least(later_share, 1) * later_size, later_size, margin.single_z) as later
    from fixed
    join query_table(margins) as margin on margin.cluster_id = fixed.cluster_id
),

-- Venues that are in both spans may be few, so half of the change need not be shown anew. A
-- quarter of it must be.
judged as (
    select
        bounded.*,
        bounded.change / bounded.plain_change as kept,
        greatest(earlier_share, later_share)
            >= wake.step_least_change() * least(earlier_share, later_share) as is_large,
        greatest(wake.step_least_gain(later, earlier), wake.step_least_gain(earlier, later)) > 0 as is_shown,
        is_large and (kept >= 0.5 or (kept >= 0.25 and is_shown)) as holds
    from bounded
)

select
    judged.cluster_id,
    judged.claim,
    judged.direction,
    judged.change,
    case when judged.is_made and not judged.holds then format(
        'The mix of venues explains much of its {}: {}. At a fixed mix it goes from {:.1f}% to {:.1f}%.',
        case when judged.direction > 0 then 'rise' else 'fall' end,
        array_to_string(judged.stories, '; '),
        100 * judged.earlier_share,
        100 * judged.later_share
    ) end as note
from judged;
