-- One row per document of `all_parts`, from `step_influence_parts`, that has a `score`. The other
-- parameters are the constants of the formula.
create or replace macro wake.step_influence_scores(
    all_parts,
    least_following := 0.1, -- so that a text which nobody follows closely keeps its wording
    usual_over_short := 1.6, -- a usual length is a little above that of the shortest quarter...
    longest_usual := 150, -- ...and no more than a long abstract's, in terms
    least_long_texts := 10, -- fewer cannot show what length gains
    steepest_gain := 1.5, -- a higher power of length would be a few texts' doing
    doubting_followers := 2, -- with as many followers as this, half of a small lead is believed
    usual_repetition := 1.25, -- work in a busy field is often a quarter closer to its sources
    prior_documents := 30 -- a small cohort's variance is mixed with that of so many usual ones
) as table
with usual_lengths as (
    select
        parts.cohort,
        least(usual_over_short * quantile_cont(parts.n_tokens, 0.25), longest_usual) as n_tokens
    from query_table(all_parts) as parts
    where parts.unscored is null
    group by parts.cohort
),

combined as materialized (
    select
        parts.doc_no,
        parts.cohort,
        parts.n_followers,
        parts.repetition,
        parts.wording * parts.momentum * cbrt(parts.following + least_following) as x,
        greatest(parts.n_tokens / usual.n_tokens, 1) as times_usual
    from query_table(all_parts) as parts
    join usual_lengths as usual on usual.cohort = parts.cohort
    where parts.unscored is null
),

-- The power of length by which longer texts gain here.
length_gain as (
    select case when count(*) >= least_long_texts and var_pop(combined.times_usual) > 1e-9
        then least(greatest(regr_slope(ln(combined.x), ln(combined.times_usual)), 0), steepest_gain)
        else 0
    end as power
    from combined
    where combined.times_usual > 1 and combined.x > 0
),

leveled as (
    select combined.* replace (combined.x / combined.times_usual ^ length_gain.power as x)
    from combined cross join length_gain
),

-- A lead over the average is believed as far as followers bear it out: each can add less than 1.
-- Those who follow one more instalment of a long line follow the line, so its lead falls away
-- steeply.
shrunk as materialized (
    select
        leveled.doc_no,
        leveled.cohort,
        coalesce(leveled.x / nullif(avg(leveled.x) over same_cohort, 0), 0) as ratio,
        greatest(ratio - 1, 0) as lead,
        lead * leveled.n_followers / (leveled.n_followers + lead + doubting_followers) as borne_out,
        ratio - lead + borne_out / greatest(leveled.repetition / usual_repetition, 1) ^ 3 as x
    from leveled
    window same_cohort as (partition by leveled.cohort)
),

spreads as (
    select
        shrunk.cohort,
        count(*) as size,
        var_pop(shrunk.x) / nullif(avg(shrunk.x), 0) ^ 2 as variance,
        sum(size * variance) over ()
            / sum(size) filter (where variance is not null) over () as usual,
        (size * variance + prior_documents * usual) / (size + prior_documents) as trusted
    from shrunk
    group by shrunk.cohort
),

-- Recent documents differ more by chance: left alone, they would crowd the top. A power evens the
-- spread out. It goes two thirds of the way, since the whole way favors the old.
evened as (
    select
        shrunk.doc_no,
        shrunk.cohort,
        shrunk.x ^ cbrt(coalesce(spreads.usual / nullif(spreads.trusted, 0), 1)) as x
    from shrunk
    join spreads on spreads.cohort = shrunk.cohort
)

select
    evened.doc_no,
    round(coalesce(evened.x / nullif(avg(evened.x) over same_cohort, 0), 0), 9) as score
from evened
window same_cohort as (partition by evened.cohort);
