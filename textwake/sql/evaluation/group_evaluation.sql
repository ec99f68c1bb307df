-- One row per kind of group: whether ranking it by influence agrees with its citations. It has no
-- rows without citations.
-- kind: `authors`, `venues`, `institutions` or `countries`.
-- n_groups: The groups compared: those with at least three documents that have a score.
-- correlation: The `agreement` of `group_influence`.
-- agrees_with_citations: True if that is above 0 with 95% confidence. If not, the ranking does not
--   show who leads.
create or replace view wake.group_evaluation as
with document_scores as materialized (
    select doc_id, score, citations, citation_percentile
    from wake.influence
    -- Without citations there is nothing to compare, so no group needs ranking.
    qualify count(citation_percentile) over () > 0
),

rankings as (
    select 'authors' as kind, * exclude (group_name)
    from wake.group_influence('wake.authorships', hash(author_id), scores := document_scores)
    union all
    select 'venues', * exclude (group_name)
    from wake.group_influence('wake.document_venues', venue, scores := document_scores)
    union all
    select 'institutions', * exclude (group_name)
    from wake.group_influence('wake.document_institutions', institution, scores := document_scores)
    union all
    select 'countries', * exclude (group_name)
    from wake.group_influence('wake.documents', unnest(countries), scores := document_scores)
),

group_evaluation_rows as (
    select
        rankings.kind,
        count(*) as n_groups,
        any_value(rankings.agreement) as correlation,
        any_value(rankings.agrees_with_citations) as agrees_with_citations
    from rankings
    where rankings.rank is not null and rankings.citation_percentile is not null
        and rankings.agreement is not null
    group by rankings.kind
)

from wake.step_guarded('group_evaluation_rows', wake.require_stage('influence'));
