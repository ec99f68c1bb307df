"""Fetching by DOI."""

import openpyxl
import pytest

from tests.fetch import is_whole, record
from textwake.fetching import doi_lists


def test_dois_go_in_batches_that_resume(fetch, server, folder, tmp_path):
    odd = ["10.5555/a,b", "10.5555/c|d", "10.5555/e+f", "10.5555/(g)<1::h>2;3-#"]
    long = [f"10.5555/{'long/' * 20}{n}" for n in range(60)]
    for one, doi in zip(server.works, odd + long, strict=False):
        one["doi"] = f"https://doi.org/{doi}"
    listed = [one["doi"].upper() for one in server.works] + ["10.5555/x", "10.5555/x,y"]
    file = tmp_path / "dois.txt"
    file.write_text("\n".join(listed))
    server.credits_left = 5
    assert fetch("--dois", file)[0] == 1
    server.credits_left = 3
    file.write_text("\n".join(reversed(listed)))
    code, _, err = fetch("--dois", file)
    assert code == 0
    assert is_whole(folder)
    assert "2 DOIs not in OpenAlex" in err
    assert record(folder)["dois_not_found"] == ["10.5555/x", "10.5555/x,y"]


@pytest.mark.parametrize("name", ["dois.txt", "dois.csv"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "10.5555/a\r\n\r\nhttps://doi.org/10.5555/B\r\n10.5555/a",
        "DOI\n10.5555/a\ndoi:10.5555/b\n",
        "10.5555/a,10.5555/b,",
        "10.5555/a,2019\n10.5555/b,2020\n",
        "Ames, R. (2001). Tides. doi:10.5555/a.\nBock, S. (2002). Ebb. https://doi.org/10.5555/b",
        'Title,DOI,References\nTides,10.5555/a,"Cole, 10.5555/c"\nEbb,10.5555/b,\nNeap,,\n',
        "My list\n\ndoi;year\n10.5555/a;2019\n10.5555/b;2020\n",
    ],
)
def test_lists_of_dois_as_people_save_them(tmp_path, name, encoding, text):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert doi_lists.read([tmp_path / name]) == ["10.5555/a", "10.5555/b"]


@pytest.mark.parametrize("header", [[], [["DOI", "References"]]])
def test_dois_in_a_workbook(tmp_path, header):
    book = openpyxl.Workbook()
    for row in [*header, ["10.5555/a", "10.5555/c" if header else 7], ["10.5555/b"]]:
        book.active.append(row)
    book.save(tmp_path / "dois.xlsx")
    assert doi_lists.read([tmp_path / "dois.xlsx"]) == ["10.5555/a", "10.5555/b"]
