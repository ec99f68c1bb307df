"""The user's own tables, as people really save them."""

import datetime
import json

import duckdb
import pandas as pd
import pyarrow as pa
import pytest

from tests.reading import date, names, read, read_sources, save
from tests.writers import PAPERS, delimited, plain, workbook
from textwake.errors import TextwakeError
from textwake.loader.arrays import BATCH_ROWS

ROWS = plain(PAPERS)


@pytest.mark.parametrize(
    "text",
    [
        delimited(ROWS, ";"),
        delimited(ROWS, "|", above="sep=|\n"),
        delimited(ROWS, above="My papers\nExported by me, on a Monday\n\n"),
        delimited(ROWS).replace("\r\n", "\r,,,,,\r\r"),
        delimited(ROWS).replace("\r\n", ",\n"),
        delimited([{f" {key.upper()} ": value for key, value in row.items()} for row in ROWS]),
        delimited([row | {"year": f"{row['year']}.0"} for row in ROWS]),
        json.dumps(ROWS, indent=2),
        json.dumps({"title": "Mine", "items": ROWS}),
        json.dumps({"response": {"docs": ROWS}}),
        json.dumps({row["id"]: row for row in ROWS}),
        pd.DataFrame(ROWS).to_json(),
        pd.DataFrame(ROWS).to_json(orient="split"),
        workbook(notes=[{"remark": "none"}], papers=ROWS),
    ],
    ids=range(14),
)
def test_another_way_of_saving_changes_nothing(text, tmp_path):
    assert read(save(tmp_path / "a", text)) == read(save(tmp_path / "b", delimited(ROWS)))


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Это письмо о погоде и новых книгах."),
        ("cp1250", "Zażółć gęślą jaźń, to jest list o pogodzie w Łodzi i książkach."),
        ("cp1254", "Bu mektup İstanbul'daki hava ve yeni çıkan kitaplar hakkında yazılmıştır."),
        ("mac-roman", "Grüße aus Köln, von der société très élégante."),
        ("cp932", "これは東京の天気についての手紙です。"),
    ],
)
def test_older_encodings_of_other_scripts_are_recognized(encoding, text, tmp_path):
    path = save(tmp_path / "a.csv", f'year,text\n2001,"{text}"\n', encoding)
    assert read(path)[0]["text"] == read(path, encoding=encoding)[0]["text"] == text


def test_one_spoiled_byte_does_not_garble_the_rest(tmp_path):
    with pytest.raises(TextwakeError, match="--encoding"):
        read(save(tmp_path / "a.csv", delimited(ROWS).encode().replace(b"frost", b"fr\xffst")))


def test_ids_stay_text_and_take_the_prefix(tmp_path):
    papers = save(tmp_path / "a.csv", "id,year,text\n1001.1000,2001,a\n007,2002,b\n")
    links = save(tmp_path / "b.csv", "Citing,Cited\n007,1001.1000\n")
    counts = save(tmp_path / "c.csv", 'doc_id,year,citations\n007,2003,"1,204"\n')
    first, second, link, count = read([papers, counts], citations=(links,), id_prefix="x:")
    assert [first["id"], second["id"]] == ["x:1001.1000", "x:007"]
    assert link == {"doc_id": "x:007", "year": 2003, "citations": 1204}
    assert count == {"citing_id": "x:007", "cited_id": "x:1001.1000"}


def test_other_columns_are_kept_with_their_types(tmp_path):
    text = 'year,text,"it\'s ""n""",zip,score\n2001,a,3,01234,2.5\n2002,b,,99999,3\n'
    [(source, records)] = read_sources(save(tmp_path / "o'; drop.csv", text))
    assert json.loads(records[0]["extra"]) == {'it\'s "n"': "3", "zip": "01234", "score": "2.5"}
    assert source.extra_types == {'it\'s "n"': "BIGINT", "zip": "VARCHAR", "score": "DOUBLE"}


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Ada Moss, Bo Reed and Cy Fern", ["Ada Moss", "Bo Reed", "Cy Fern"]),
        ("Moss, Ada", ["Moss, Ada"]),
        ("van der Berg, Anna Maria", ["van der Berg, Anna Maria"]),
        ("Moss, A., Reed, B. C., & Fern, C.", ["Moss, A.", "Reed, B. C.", "Fern, C."]),
        ("Moss A., Reed B.", ["Moss A.", "Reed B."]),
        ("Ada Moss, Jr., Bo Reed", ["Ada Moss, Jr.", "Bo Reed"]),
        ("Moss, Ada and Reed, Bo", ["Moss, Ada", "Reed, Bo"]),
        ("['Ada Moss', \"Bo O'Hara\"]", ["Ada Moss", "Bo O'Hara"]),
        ("Ministry of Food and Farming", ["Ministry of Food and Farming"]),
        ("Ada Moss <ada@example.org>; bo@example.org; et al.", ["Ada Moss"]),
        ("王伟, 李娜", ["王伟", "李娜"]),
        ([{"given": "Ada", "family": "Moss"}, {"name": "Bo Reed"}], ["Moss, Ada", "Bo Reed"]),
        (['J. M\\"uller', None, " "], ["J. Müller"]),
    ],
)
def test_authors(cell, expected):
    assert names(read(pa.table({"year": [2001], "text": ["a"], "authors": [cell]}))[0]) == expected


def test_orcids_go_to_authors_only_when_there_is_one_for_each():
    orcid = "0000-0002-1825-0097"
    table = {"year": [1, 1], "text": ["a", "b"], "authors": ["A B; C D"] * 2}
    paired, unclear = read(pa.table(table | {"orcid": [f";https://orcid.org/{orcid}", orcid]}))
    assert [person["orcid"] for person in paired["authors"]] == [None, orcid]
    assert [person["orcid"] for person in unclear["authors"]] == [None, None]


@pytest.mark.parametrize(
    ("columns", "option"),
    [
        ({"year": [2001], "speech": ["a"]}, "--text-column"),
        ({"year": [2001], "title": ["a"], "speech": ["word " * 100]}, "--text-column"),
        ({"when": [2001], "text": ["a"]}, "--date-column"),
        ({"created_at": ["2024-01-01"], "pub_yr": [2001], "text": ["a"]}, "--date-column"),
    ],
)
def test_a_missing_column_names_its_option(columns, option):
    with pytest.raises(TextwakeError, match=option):
        read(pa.table(columns))


def test_named_columns_beat_the_usual_ones():
    table = pa.table({"year": [1999], "When": ["2001-02-03"], "text": ["a"], "speech": ["b"]})
    [record] = read(table, date_column="when", text_column="speech")
    assert (date(record), record["text"]) == ((2001, 2, 3), "b")
    assert json.loads(record["extra"]) == {"year": 1999, "text": "a"}


def test_damaged_rows_are_kept_and_placed(tmp_path):
    text = 'year,text\n2001,"two\nlines"\n2002,a,b\n2003,"open\n2004,fine\nsoon,x\n2005,"a "b" c"\n'
    records = read(save(tmp_path / "a.csv", text))
    assert [record["problem"] for record in records] == [
        None,
        "line 4 has 3 cells, not 2",
        "line 5 opens a quote and does not close it",
        None,
        "its date, 'soon', is not understood",
        None,
    ]
    assert records[-1]["text"] == 'a "b" c'


def test_json_may_mix_types_and_bring_keys_late(tmp_path):
    lines = ['{"id": 1, "year": 2001, "text": "half \\ud83d", "data": {"a": [1]}}'] * BATCH_ROWS
    lines += [
        '{"id": "b", "year": "2002", "text": "b", "title": "Late"}',
        '{"id": 3, "year": 2003}',
    ]
    first, *_, late, last = read(save(tmp_path / "a.jsonl", "\n".join(lines)))
    assert (first["text"], json.loads(first["extra"])) == ("half \ufffd", {"data": {"a": [1]}})
    assert (late["title"], late["year"], last["id"]) == ("Late", 2002, "3")


def test_a_dataframe_with_an_index_gaps_and_categories():
    frame = pd.DataFrame(
        {
            "date": pd.to_datetime(["2001-02-03 23:30-05:00", None]),
            "text": ["a", float("nan")],
            "venue": pd.Categorical(["Sea", None]),
            "mixed": [1, "b"],
        },
        index=pd.Index([7.0, 8.0], name="id"),
    )
    first, second = read(frame)
    assert (first["id"], date(first), first["venue"]) == ("7", (2001, 2, 3), "Sea")
    assert (second["text"], second["year"], second["problem"]) == (None, None, None)


def test_a_table_is_known_by_its_rows_and_a_query_by_its_text():
    def key(source, **options):
        return read_sources(source, con, **options)[0][0].key

    con = duckdb.connect()
    con.execute("create table papers as select 2001 as year, 'a' as text")
    keys = key(con.table("papers")), key(None, query="from papers")
    con.execute("insert into papers values (2002, 'b')")
    assert (key(con.table("papers")), key(None, query="from  papers;")) == keys

    one, other = pa.Table.from_pylist(ROWS), pa.Table.from_pylist(ROWS[1:])
    assert key(one) == key(one.take([2, 1, 0])) != key(other)
    assert key(con.from_arrow(one)) != key(con.from_arrow(other))
    assert key(one, name="mine") == key(other, name="mine")


@pytest.mark.parametrize("query", ["drop table papers", "from papers; from papers", "from nowhere"])
def test_a_query_only_reads(query):
    con = duckdb.connect()
    con.execute("create table papers as select ? as date, 'a' as text", [datetime.date(2001, 2, 3)])
    with pytest.raises(TextwakeError, match="query"):
        read(None, con, query=query)
    assert date(read(None, con, query="from papers")[0]) == (2001, 2, 3)


def test_a_list_of_dictionaries_is_a_table():
    records = read([{"year": 2001, "text": "a"}, {"year": 2002, "text": "b", "title": "B"}])
    assert [(record["year"], record["title"]) for record in records] == [(2001, None), (2002, "B")]


@pytest.mark.parametrize(
    ("cells", "n_people"),
    [
        (["García López, Ana María"], 1),
        (["Moss Reed, Ada B."], 1),
        (["Ada Moss, Bo Reed"], 2),
        (["Lloyd Moss, Ada Grace", "Reed, Bo", "Fern, Cy and Ash, Di"], 1),
        (["Lloyd Moss, Ada Grace", "Bo Reed", "Cy Fern, Di Ash, Ed Elm", "Reed, Bo"], 2),
        (["Moss A., Reed B.", "Reed, B."], 2),
        (["Ana García, José Luis Roca"], 2),
        (["Roca Vidal, Irene Sol", "García López, Ana María"], 1),
        (["Ada Moss, Le Song"], 2),
        (["Di Wu, Ada Moss", "Bo Reed"], 2),
        (["de Moss AB, Reed B"], 2),
    ],
)
def test_the_whole_column_says_what_a_lone_comma_means(cells, n_people):
    rows = [{"year": 2001, "text": "a", "authors": cell} for cell in cells]
    assert len(names(read(rows)[0])) == n_people


def test_terminal_controls_do_not_make_a_small_table_binary(tmp_path):
    text = 'id,title,text,date\n1,"\033[31mred\033]0;x\007",red fox,2020\n2,b,red owl,2021\n'
    first, _ = read(save(tmp_path / "a.csv", text))
    assert first["title"].startswith("red")
    assert first["title"].isprintable()


@pytest.mark.parametrize("number", [-(2**127), 2**127 - 1])
def test_the_largest_integers_are_kept(number):
    query = f"select 2001 as year, 'a' as text, '{number}'::hugeint as big, [big] as listed"
    [record] = read(None, query=query)
    assert json.loads(record["extra"])["big"] == str(number)
