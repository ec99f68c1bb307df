import random

import pytest

from tests.literal_records import column, emptied, load, rows, state


@pytest.fixture
def con():
    return emptied()


def papers(*bylines, years=None):
    return [
        {"id": f"d{i}", "text": f"text {i}", "year": years[i] if years else 2000, "authors": byline}
        for i, byline in enumerate(bylines)
    ]


def first_authors(con):
    """Which documents share a first author: "aab" if the first two do."""
    ids = column(con, "select author_id from wake.authorships where position = 1 order by doc_id")
    return "".join(chr(ord("a") + list(dict.fromkeys(ids)).index(i)) for i in ids)


def person(name, orcid=None, source_id=None):
    return {"name": name, "orcid": orcid, "source_id": source_id}


CASES = {
    "an unambiguous initial": ("aaa", [["Ada Clay"], ["Clay A."], ["Clay, Ada B."]]),
    "an ambiguous initial": ("abc", [["Ada Clay"], ["Alan Clay"], ["A. Clay"]]),
    "co-authors decide, paper by paper": (
        "ababc",
        [
            ["Ada Clay", "Ivo Fenn"],
            ["Alan Clay", "Una Roth"],
            ["A. Clay", "I. Fenn"],
            ["A. Clay", "U. Roth"],
            ["A. Clay", "Z. Moss"],
        ],
    ),
    "middle initials differ": ("abc", [["Ada B. Clay"], ["Ada C. Clay"], ["Ada Clay"]]),
    "rivals for one full name": ("abc", [["Ada Clay"], ["A. B. Clay"], ["A. C. Clay"]]),
    "the middle initial decides": ("aba", [["Ada B. Clay"], ["Alan Clay"], ["A.B. Clay"]]),
    "surnames a letter apart": ("ab", [["Ada Clay"], ["Ada Cray"]]),
    "co-authors are two people": ("ab", [["Ada Clay", "A. Clay"], ["A. Clay"]]),
    "known by a middle name": ("aaa", [["M. Edvin Clay"], ["Edvin Clay"], ["M.E. Clay"]]),
    "umlauts spelt out": ("aaa", [["Jan Müller"], ["Jan Mueller"], ["MULLER, J"]]),
    "syllables": ("aaab", [["Han-Wei Shen"], ["Hanwei Shen"], ["Shen, H.-W."], ["Li Shen"]]),
    "syllables beside a rival": ("aab", [["Jae-Kwan Kim"], ["Jae Kwan Kim"], ["Jae Ho Kim"]]),
    "half a given name": ("ab", [["Han-Wei Shen"], ["Han Shen"]]),
    "half a surname": ("ab", [["Ada Roth-Clay"], ["Ada Clay"]]),
    "a short form needs co-authors": ("ab", [["Janet Clay"], ["Jan Clay"]]),
    "and has them": ("aa", [["Christopher Clay", "Ivo Fenn"], ["Chris Clay", "Ivo Fenn"]]),
    "father and son": ("ab", [["Tom Clay Sr."], ["Tom Clay Jr."]]),
    "an ORCID outlasts a name": ("aa", [[person("Ada Clay", "1")], [person("Ada Roth", "1")]]),
    "two ORCIDs": ("abc", [[person("Ada Clay", "1")], [person("Ada Clay", "2")], ["Ada Clay"]]),
    "an ORCID on one paper only": ("aa", [[person("Ada Clay", "1")], ["Clay, A."]]),
    "a source's ids": (
        "aba",
        [[person("Clay A.", None, f"scopus:{i}")] for i in (1, 2, 1)],
    ),
    "an ORCID joins two profiles": (
        "aaa",
        [[person("Clay A.", o, f"scopus:{i}")] for o, i in (("1", 1), ("1", 2), (None, 2))],
    ),
    "ids from two sources": (
        "aa",
        [[person("Clay A.", None, "scopus:1")], [person("Ada Clay", None, "openalex:A1")]],
    ),
    "groups": ("aab", [["Reef Study Group"], ["The Reef Study Group"], ["Reed Study Group"]]),
}


@pytest.mark.parametrize("case", CASES)
def test_who_is_who(con, case):
    expected, bylines = CASES[case]
    load(con, papers(*bylines))
    assert first_authors(con) == expected


def test_time_tells_namesakes_apart(con):
    bylines = [["Tom Clay"], ["Tom Quentin Clay"], ["Ada Roth"], ["A. Roth"]]
    load(con, papers(*bylines, years=[1900, 1925, 1900, 1960]))
    assert first_authors(con) == "abcd"


def test_a_common_surname_needs_coauthors_even_for_a_lone_candidate(con):
    crowd = [[f"{c}{v}ng Wang"] for c in "BCDFGHJKLM" for v in "aeiou"]
    load(con, papers(["Yan Wang", "Ivo Fenn"], ["Y. Wang"], *crowd))
    query = "select count(distinct author_id) from wake.authorships where printed_name like 'Y%'"
    assert column(con, query) == [2]


def test_a_name_printed_twice_is_two_people_and_no_one_is_no_one(con):
    load(con, papers(["Wang Y.", "Anonymous", "Wang Y."]))
    assert rows(con, "select position, author_id from wake.authorships order by 1") == [
        (1, "wang-y"),
        (3, "wang-y.2"),
    ]


def test_a_person_has_the_best_name_and_the_orcid_from_any_record(con):
    paper = {"doi": "10.5555/a", "title": "Reefs", "year": 2000}
    load(con, [paper | {"authors": ["Müller, Jan", "Roth, Una"]}], "one")
    load(con, [paper | {"authors": [person("MULLER, J", "7"), person("FENN, I", "8")]}], "two")
    assert rows(con, "select author_id, name, orcid, name_key from wake.authors order by 1") == [
        ("muller-jan", "Müller, Jan", "7", "muller, jan"),
        ("roth-una", "Roth, Una", None, "roth, una"),
    ]


def test_ids_last_when_later_years_are_added(con):
    load(con, papers([person("Ada Clay", "2")], ["I. Fenn"]))
    later = papers([person("Ada Clay", "1")], ["Ivo Fenn"], years=[2001, 2001])
    load(con, [paper | {"id": "n" + paper["id"]} for paper in later], "later")
    assert column(con, "select author_id from wake.authors where orcid = '2'") == ["clay-ada"]
    assert column(con, "select author_id from wake.author_aliases where alias = 'fenn-i'") == [
        "fenn-ivo"
    ]


def test_the_order_of_documents_changes_no_one():
    rng = random.Random(0)
    given = ["Ada", "A.", "Ada B.", "A.B.", "Alan", "A. Bea", "Bea", "Adam", "A.C."]

    def anyone():
        name = f"{rng.choice(given)} {rng.choice(['Clay', 'Roth', 'Röth', 'Fenn', 'Moss'])}"
        return person(name, rng.choice([None] * 20 + [name[-2:] + "1", name[-2:] + "2"]))

    records = papers(*([anyone() for _ in range(rng.randint(1, 3))] for _ in range(150)))
    states = []
    for _ in range(3):
        rng.shuffle(records)
        con = emptied()
        load(con, records)
        states.append(state(con))
    assert states[0] == states[1] == states[2]


def correct(con, *corrections):
    con.execute("delete from wake.author_corrections")
    for correction in corrections:
        con.execute("insert into wake.author_corrections values (?, ?, ?)", correction)
    authors = column(con, "select author_id from wake.authors order by 1")
    assert authors == column(con, "select distinct author_id from wake.authorships order by 1")
    return first_authors(con)


def test_corrections_take_effect_at_once(con):
    load(con, papers([person("Ada Clay", "1")], ["A. Clay"], ["Ada Roth"], ["Ivo Fenn"]))
    assert correct(con) == "aabc"
    assert correct(con, ("a. clay", "Another Clay", None)) == "abcd"
    assert correct(con, ("clay-ada", "Ada Roth", "d1")) == "abbc"
    assert correct(con, ("clay-ada", "roth-ada", None), ("A. Clay", "Ivo Fenn", None)) == "abab"
    assert correct(con, ("Ivo Fenn", "Ada Roth", None), ("Ada Roth", "Ada Clay", None)) == "aaaa"
    assert correct(con, ("Ivo Fenn", "Ada Roth", None), ("Ada Roth", "Ivo Fenn", None)) == "aabb"
    assert correct(con, ("Ivo Fenn", "roth-ada", None), ("Ada Roth", "Ada Clay", None)) == "aaaa"
    assert correct(con, ("clay-ada", "Ada Roth", None)) == "aaab"
    assert rows(con, "select name, orcid from wake.authors where orcid = '1'") == [
        ("Ada Roth", "1")
    ]
    aliases = dict(rows(con, "from wake.author_aliases"))
    assert aliases["clay-ada"] == "roth-ada"


def test_corrections_survive_a_load_that_changes_the_ids(con, capsys):
    load(con, papers(["A. Clay"], ["I. Fenn"]))
    assert correct(con, ("clay-a", "fenn-i", None), ("Una Moss", "fenn-i", None)) == "aa"
    later = papers(["Ada Clay"], ["Ivo Fenn"])
    load(con, [paper | {"id": "n" + paper["id"]} for paper in later], "later")
    assert column(con, "select author_id from wake.authors") == ["fenn-ivo"]
    assert "'Una Moss' in wake.author_corrections applies to no one" in capsys.readouterr().err
