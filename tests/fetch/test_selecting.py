"""Which works are asked for."""

import inspect
import subprocess
import sys

import pytest

import textwake
from tests import openalex_server as api
from tests.fetch import is_whole, numbers, record, saved
from tests.openalex_server import authorship, work
from textwake import options
from textwake.fetching import service
from textwake.fetching.options import FetchOptions


def test_a_fetch_says_its_size_and_price_first(fetch, folder):
    code, out, err = fetch()
    assert (code, out) == (0, f"{folder}\n")
    assert err.splitlines() == [
        "OpenAlex has 350 works for title_and_abstract.search:tides",
        "That takes 4 requests: 4% of a day's allowance without a key, of which 99% is left.",
        f"Fetched 350 works into {folder}.",
    ]
    assert is_whole(folder)
    assert record(folder)["query"] == {"search": "tides"}


@pytest.mark.parametrize(("n_works", "n_requests"), [(1, 1), (100, 1), (101, 2), (200, 3)])
def test_the_last_page_may_be_full(fetch, server, folder, n_works, n_requests):
    del server.works[n_works:]
    assert fetch()[0] == 0
    assert (len(saved(folder)), len(server.requests)) == (n_works, n_requests)


def test_python_has_the_same_options(server, folder):
    keywords = inspect.signature(textwake.fetch).parameters.keys() - {"folder"}
    assert keywords == options.names(FetchOptions)
    assert textwake.fetch(folder, search="tides", years=(2011, 2012)) == folder
    assert {one["publication_year"] for one in saved(folder)} == {2011, 2012}


def test_the_default_address_is_openalex(monkeypatch):
    monkeypatch.delenv("TEXTWAKE_OPENALEX_URL")
    assert service.address().url == "https://api.openalex.org"


def test_other_commands_do_not_import_the_http_library():
    script = "import sys, textwake.cli, textwake.api; print('urllib3' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--search", "volcano"], "No work matches"),
        (["--search", ' ,|" '], "no words"),
        (["--journal", ""], "Say which works"),
        (["--years", "2020-2010"], "earlier year"),
        (["--years", "last year"], "--years takes"),
        (["--filter", "colour:red"], "colour is not a valid field"),
        (["--filter", "from_updated_date:2020-01-01"], "paid"),
        (["--filter", "type:article&api_key=x"], "Leave the key out"),
        (["--journal", "Annals of Nothing"], "knows no journal"),
        (["--author", "A7777"], "knows no author"),
        (["--author", "Ona Brandvold"], "A1000  Ona Brandvold, 12 works\n  A1001"),
        (["--dois", "absent.txt"], "neither a file nor a DOI"),
        (["--dois", "10.5555/absent"], "no work that matches"),
    ],
)
def test_a_mistaken_query_leaves_the_folder_free(fetch, flags, message):
    code, _, err = fetch(*flags)
    assert code == 1
    assert message in err
    assert fetch()[0] == 0


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("tides,type:book", ":tides type book"),
        ("tides|!rise?", ":tides rise"),
        ('12" tides', ":12 tides"),
        ("“tides, rise” OR marée", ':"tides rise" OR marée'),
        ("tides&per_page=1 #c++", ":tides&per_page=1 #c++"),
        ("tid*", ".exact:tid*"),
        ("tides OR wetland", ":(tides OR wetland)"),
    ],
)
def test_search_words_stay_words(fetch, server, typed, sent):
    fetch("--search", typed, "--years", "2011-")
    expected = f"title_and_abstract.search{sent},publication_year:>2010"
    assert server.requests[0][1]["filter"] == expected


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--journal", "journal b"], [2]),
        (["--journal", "1234567x", "--journal", "https://openalex.org/S1001"], [1, 2]),
        (["--journal", "S1999"], [1]),
        (["--institution", "Saltmere"], [2]),
        (["--institution", "https://ror.org/05abcde12"], [2]),
        (["--author", "https://orcid.org/0000-0002-1111-222X"], [1, 3]),
        (["--author", "a1000", "--years", "-2001"], [1]),
        (["--years", "2002"], [2]),
        (["--years", "2002–2003", "--filter", "type:book"], [3]),
    ],
)
def test_selecting(fetch, server, folder, flags, expected):
    def placed(number, source, *author, **fields):
        location = {"source": {"id": api.LINK + source}}
        fields |= {"primary_location": location, "authorships": [authorship(*author)]}
        return work(number, year=2000 + number, **fields)

    server.merged = {"S1999": "S1000"}
    server.works = [
        placed(1, "S1000", "A1000", "Ona Brandvold"),
        placed(2, "S1001", "A1001", "Ona Brandvold", "I1000"),
        placed(3, "S1002", "A1000", "Ona Brandvold", type="book"),
    ]
    assert fetch(*flags)[0] == 0
    assert numbers(folder) == expected


def test_a_long_byline_is_fetched_whole(fetch, server, folder):
    for one in server.works[:2]:
        one["authorships"] = [authorship(f"A{n}", f"Member {n}") for n in range(130)]
    server.script = {3: api.NOT_FOUND}
    fetch()
    assert [len(one["authorships"]) for one in saved(folder)[:3]] == [130, 100, 0]
