-- One row per year of `prevalence_impact`, with the least-squares line of `rate` on `density`, as in
-- the paper's Figure 3. The line is null with fewer than three topics, or if either does not vary.
-- year: The year.
-- n_topics: The topics that have a rate in that year.
-- slope: The line's slope.
-- intercept: Its rate at a density of 0.
-- r2: The share of the rates' variance that it explains.
-- correlation: The root of `r2`, with the slope's sign.
create or replace view wake.prevalence_impact_fit as
with fits as (
    select
        points.year,
        count(points.rate) as n_topics,
        regr_slope(points.rate, points.density) as slope,
        regr_intercept(points.rate, points.density) as intercept,
        corr(points.rate, points.density) as correlation,
        -- Where nothing was cited, the rates differ only by their prior.
        count(points.normalized_rate) >= 3 and isfinite(correlation) as is_defined
    from wake.prevalence_impact as points
    where points.density is not null
    group by points.year
),

prevalence_impact_fit_rows as (
    select
        fits.year,
        fits.n_topics,
        case when fits.is_defined then fits.slope end as slope,
        case when fits.is_defined then fits.intercept end as intercept,
        case when fits.is_defined then fits.correlation ^ 2 end as r2,
        case when fits.is_defined then fits.correlation end as correlation
    from fits
)

from wake.step_guarded('prevalence_impact_fit_rows', wake.require_tiot());
