"""What a user can choose about a report."""

from dataclasses import dataclass

from textwake.options import option


@dataclass(frozen=True)
class ReportOptions:
    title: str | None = option(None, "the report's title (default: from DB's name)", metavar="TEXT")
    top: int = option(20, "rows in each ranked table", metavar="N", least=1)
    where: str | None = option(
        None, "rank only the documents that meet this condition on wake.document_details",
        metavar="SQL",
    )  # fmt: skip
    section: tuple[str, ...] = option((), "add a section from this .sql file", metavar="FILE")
    templates: str | None = option(
        None, "a folder of templates that replace the built-in ones", metavar="FOLDER"
    )
