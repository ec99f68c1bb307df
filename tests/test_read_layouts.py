"""The tables that particular databases export."""

import pytest

from tests.reading import date, names, read_sources, save


def table(tmp_path, text):
    [(source, rows)] = read_sources(save(tmp_path / "export.csv", text))
    return source.format, rows[0]


@pytest.mark.parametrize(
    ("source", "month", "page"),
    [
        ("St. Fish. 25 (1) (pp 7-9), 2018. Date of Publication: May 2018.", 5, "7"),
        (
            "St. Fish. 25 (no pagination), 2018. Article Number: e4. Date of Publication: 2018.",
            None,
            "e4",
        ),
        (
            "St. Fish. Conference: Eel Days, 2017. Delft. 25 (Supplement 1) (pp S7), 2018.",
            None,
            "S7",
        ),
        ("St. Fish. 25(1):7-9, 2018 May 04.", 5, "7"),
        ("St. Fish. Vol.25(1), 2018, pp. 7-9.", None, "7"),
    ],
)
def test_ovid_tables(tmp_path, source, month, page):
    format, record = table(
        tmp_path,
        "ORN,VN,DB,TI,SO,AU,IN,MH,AO\n"
        f'1,Ovid Technologies,Embase,Eels,"{source}","Aal P.\n\nFinn H.",'
        '"(Aal, Finn) Weir University, Delft, Netherlands","*eel/dt [Drug Therapy]\n\nriver",'
        '"Finn, Huck; ORCID: http://orcid.org/0000-0002-1111-222X"\n',
    )
    assert (format, record["venue"], record["volume"]) == ("Ovid CSV", "St. Fish", "25")
    assert (record["year"], record["month"], record["first_page"]) == (2018, month, page)
    assert [author["orcid"] for author in record["authors"]] == [None, "0000-0002-1111-222X"]
    assert (record["affiliations"], record["keywords"]) == (["Weir University"], ["eel", "river"])


def test_embase_table(tmp_path):
    _, record = table(
        tmp_path,
        "Title,Author Names,Author Addresses,Publication Year,Medline PMID,PUI\n"
        'Eels,"Aal P., Finn H.","(Aal P.) Delft, Netherlands. , (Finn H.) Norway.",2001,55,L1\n',
    )
    assert (names(record), record["outside_ids"]) == (["Aal P.", "Finn H."], ["pmid:55"])
    assert record["countries"] == ["Netherlands", "Norway"]


def test_publish_or_perish_table(tmp_path):
    _, record = table(
        tmp_path,
        "Cites,Authors,Title,Year,Source,GSRank,Type,DOI\n"
        '14,"PJ van Aal, H FINN, ...",Eels,2001,…,1,PDF,10.5555/eel.short\n',
    )
    assert names(record) == ["van Aal, P.J.", "FINN, H."]
    assert (record["citation_count"], record["doi"]) == (14, "10.5555/eel")
    assert record["venue"] is record["document_type"] is None


def test_lens_patents_table(tmp_path):
    _, record = table(
        tmp_path,
        "Jurisdiction,Lens ID,Publication Year,Title,Applicants,Inventors,Cited by Patent Count\n"
        "NL,000-111-222-333-44X,2001,Eel trap,WEIR BV;;FINN; HUCK,VAN AAL JR PIET J;;FINN HUCK,3\n",
    )
    assert names(record) == ["VAN AAL, PIET J, JR", "FINN, HUCK"]
    assert (record["affiliations"], record["citation_count"]) == (["WEIR BV"], 3)


def test_cnki_table(tmp_path):
    _, record = table(
        tmp_path,
        "Title-题名,Author-作者,Source-文献来源,Keyword-关键词,PubTime-发表时间\n"
        '鳗鱼洄游,"周江,吴河;",水产,鳗鱼;;洄游,2019-08-07 10:00\n',
    )
    assert (names(record), record["keywords"]) == (["周江", "吴河"], ["鳗鱼", "洄游"])
    assert (date(record), record["venue"]) == ((2019, 8, 7), "水产")


def test_openalex_site_table_without_ids(tmp_path):
    format, record = table(
        tmp_path, "Title,Author,Year,Citation count,Open access\nEels,Piet Aal|Huck Finn,2001,3,\n"
    )
    assert (format, names(record)) == ("OpenAlex CSV", ["Piet Aal", "Huck Finn"])


def test_a_thesaurus_is_cleaned_as_the_names_that_it_must_match(tmp_path):
    text = "label,replace by\nEel\xa0 Days,Salt &amp; Eel\n"
    _, row = table(tmp_path, text)
    assert (row["label"], row["replace_by"]) == ("Eel Days", "Salt & Eel")
