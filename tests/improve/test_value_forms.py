"""A learned pattern fits the values and all that the description allows, and rules out the wrong form."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from schemalab.improve.value_forms import learn_pattern


@pytest.mark.parametrize(
    ("values", "description", "fits", "unfit"),
    [
        (
            ["Fremont, CA", "San José, CA", "Austin, TX"],
            "The city where the shop or salon is.",
            "Winston-Salem, NC",
            "Fremont",
        ),
        (["Fremont, CA", "Oslo, NO", "Austin, TX"], "In the form 'City, State'.", "Austin, Texas", "Austin"),
        (["2026-01-05", "2026-11-30", "2025-03-02"], "As 'YYYY-MM-DD'.", "1999-12-31", "5 Jan 2026"),
        (["2026-10-15", "2026-11-30", "2025-12-12"], "As 'YYYY-MM-DD'.", "2026-01-05", "2026-1-5"),
        (["2026-10-15"], "In YYYY-MM-DD format, e.g. '2025-12-12'.", "2026-01-05", "2026-1-5"),
        (["14:30", "18:45"], "In 24-hour format (HH:MM).", "09:05", "9:5"),
        (["2026-10-15T10:00:00Z", "2026-11-30T12:30:00Z"], "As yyyy-mm-ddThh:mm:ssZ.", "2027-01-05T09:05:00Z", "2026"),
        (["Austin, TX"], "In the form 'City, State', such as 'Los Angeles, CA'.", "Reno, NV", "Austin"),
        (["2026-10-15 10:00"], "As 'YYYY-MM-DD HH:mm'.", "2027-01-05 09:05", "tomorrow 10:00"),
        ([f"2026-10-1{n}T10:00:00Z" for n in range(3)], "The start.", "2027-01-05T09:05:00+02:00", "2026-10-15"),
        (["a@b.com", "c@d.org", "e@f.net"], "An email address.", "ann.lee@mail.example.co.uk", "ann"),
        (["fix/a", "feat/b", "docs/c"], "A branch.", "feat/ui/dark-mode.2", "a"),
        (["2026-10-15"], "An ISO 8601 date.", "2027-01-05", "5 Jan 2027"),
        (["2026-10-15"], f"As YYYY-MM-DD. {'s' * 200}h {'y' * 201}", "2027-01-05", "2027"),
        (["ORD-7", "ORD-12", "ORD-130"], "", "ORD-99999", "7"),
        (["ORD-10442", "ORD-55120", "ORD-30981"], "", "ORD-100000", "XYZ-10442"),
        (["cus_1", "cus_22", "cus_31"], "", "cus_4", "4"),
        (["ORD-7", "INV-12", "ORD-130"], "", "REF-9", "9"),
        (["A1", "A2", "A13"], "A seat.", "B7", "7"),
        (["09:30", "14:00", "18:45"], "", "23:59", "9.30"),
        (["a@b.com", "ann.lee@x.co.uk", "z@y.org"], "", "j.k@mail.example.net", "ann"),
    ],
)
def test_a_pattern_is_learned_from_the_values(values, description, fits, unfit):
    pattern = learn_pattern(values, description)
    assert [bool(re.search(pattern, value)) for value in (*values, fits, unfit)] == [True] * (len(values) + 1) + [False]


@pytest.mark.parametrize(
    "description",
    [
        "A date or a weekday.",
        "A date, such as '2026-01-01' or 'today'.",
        "Relative dates also work.",
        "As 'DD/MM/YYYY'.",
        "The date (DD/MM/YYYY).",
        "In yyyymmdd format.",
        "As 'D/M/YYYY'.",
        "As `YYYY`.",
        "As YYYY-MM-DD[THH:MM].",
        "As YYYY-MM-DD, optionally with a time.",
    ],
)
def test_none_is_learned_where_the_description_allows_more(description):
    assert learn_pattern(["2026-01-05", "2026-11-30", "2025-03-02"], description) is None


@given(st.lists(st.text('aB1 ,-:/@."\\^]', max_size=6), max_size=5), st.lists(st.text("a.(|", max_size=3), max_size=1))
def test_a_learned_pattern_rules_out_none_of_its_values(values, ways_out):
    pattern = learn_pattern(values, "", ways_out)
    assert pattern is None or all(re.fullmatch(pattern, value) for value in [*values, *ways_out])


def test_one_value_is_too_few_for_a_pattern_and_the_description_alone_gives_none():
    assert learn_pattern(["Austin, TX"], "Such as 'Austin, TX' or 'Reno, NV'.") is None
    assert learn_pattern([], "As 'City, State', such as 'Austin, TX' or 'Reno, NV'.") is None


@given(st.lists(st.sampled_from("-,:/@#._ T"), max_size=5), st.data())
def test_values_of_any_one_shape_give_a_pattern_that_compiles_and_fits(signs, data):
    fields = st.tuples(*(st.text("a1B", min_size=1, max_size=2) for _ in range(len(signs) + 1)))
    rows = data.draw(st.lists(fields, min_size=3, max_size=3, unique=True))
    values = ["".join(field + sign for field, sign in zip(row, [*signs, ""], strict=True)) for row in rows]
    pattern = learn_pattern(values, "")
    assert pattern is None or all(re.fullmatch(pattern, value) for value in values)
