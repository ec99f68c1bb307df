import pyarrow as pa
import pytest

from tests.reading import date, read, save
from textwake.errors import TextwakeError
from textwake.loader.arrays import BATCH_ROWS
from textwake.loader.fields import dates


def dated(values, **options):
    return [
        date(r) for r in read(pa.table({"date": values, "text": ["a"] * len(values)}), **options)
    ]


def test_spellings_of_one_day():
    spellings = [
        "2020-03-24", "2020/3/24", "20200324", "24.03.2020", "3/24/2020", "24/03/20",
        "24 Mar 2020", "March 24th, 2020", "2020 Mar 24", "24-Mar-20", "24. März 2020",
        "24 de marzo de 2020", "2020年3月24日", "２０２０-０３-２４", "43914", "1585044000",
        "1585044000000", "2020-03-24T23:30:00.5-05:00",
        "Tue, 24 Mar 2020 10:00:00 +0100 (CET)", "Tue Mar 24 10:00:00 EST 2020",
        "3/24/2020 9:05 PM", "2020/03/24/", "24 марта 2020 г.", "20200324T100000Z",
    ]  # fmt: skip
    assert dict(zip(spellings, dated(spellings), strict=True)) == dict.fromkeys(
        spellings, (2020, 3, 24)
    )


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("2020", (2020, None, None)),
        ("2,020", (2020, None, None)),
        ("2020-03", (2020, 3, None)),
        ("03/2020", (2020, 3, None)),
        ("2020 Mar-Apr", (2020, 3, None)),
        ("Spring 2020", (2020, None, None)),
        ("c. 1850", (1850, None, None)),
        ("1998-1999", (1998, None, None)),
        ("1998/99", (1998, None, None)),
        ("2021-02-30", (2021, 2, None)),
        ("n.d.", (None, None, None)),
        ("9999", None),
        ("soon", None),
    ],
)
def test_what_is_not_given_stays_unknown(written, expected):
    assert dates.parse(written) == expected


def test_ambiguous_dates_name_the_option():
    with pytest.raises(TextwakeError, match=r"03/04/2020 .* --date-order"):
        dated(["03/04/2020", "05/05/2020"])
    assert dated(["03/04/2020"], date_order="day-first") == [(2020, 4, 3)]
    assert dated(["03/04/2020"], date_order="month-first") == [(2020, 3, 4)]


def test_one_clear_date_settles_the_rest_however_late_it_comes():
    assert dated(["03/04/2020"] * BATCH_ROWS + ["13/04/2020"])[0] == (2020, 4, 3)


def test_dates_in_both_orders_settle_nothing():
    with pytest.raises(TextwakeError, match="--date-order"):
        dated(["13/04/2020", "04/13/2020", "03/04/2020"])


def test_the_year_column_decides_and_may_have_month_and_day_beside_it(tmp_path):
    both = "year,date,text\n2021,2020-12-30,a\n2021,2021-02-03,b\n,2019-05-06,c\n"
    assert [*map(date, read(save(tmp_path / "a.csv", both)))] == [
        (2021, None, None),
        (2021, 2, 3),
        (2019, 5, 6),
    ]
    apart = "Year,Month,Day,text\n2021,2,3,a\n2021,Feb,,b\n2021,,3,c\n"
    assert [*map(date, read(save(tmp_path / "b.csv", apart)))] == [
        (2021, 2, 3),
        (2021, 2, None),
        (2021, None, None),
    ]


def test_two_digit_years_are_taken_on_trust_only_if_all_are_recent():
    assert dated(["24/03/99", "24-Mar-05"]) == [(1999, 3, 24), (2005, 3, 24)]
    wars = ["24/03/16", "24/03/44"]
    with pytest.raises(TextwakeError, match=r"24/03/44 .* --century-from"):
        dated(wars)
    assert dated(wars, century_from=1900) == [(1916, 3, 24), (1944, 3, 24)]
    assert dated(wars, century_from=1820) == [(1916, 3, 24), (1844, 3, 24)]


def test_a_year_column_gives_the_century():
    table = pa.table({"year": [1852], "date": ["24/03/52"], "text": ["a"]})
    assert date(read(table)[0]) == (1852, 3, 24)
