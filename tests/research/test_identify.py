import itertools

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from outlast import LimitError, limits, reference
from outlast._support.limits import context, one_account
from outlast.research import identify, recognize


def terms_of(rule, sizes):
    return [reference.survivor(n, **rule) for n in sizes]


@pytest.mark.parametrize(
    "rule",
    [
        {"step": 1},
        {"step": 2},
        {"step": 3, "base": 0},
        {"step": 2, "hit_first": True},
        {"step": 4, "lives": 2},
        {"skip": 4, "hit": 3},
        {"pattern": "UDU"},
        {"pattern": "UDDUUDUD", "lives": 2},
        {"skip": 100, "hit": 5, "hit_first": True, "lives": 5, "base": 0},
    ],
)
def test_the_rule_behind_the_terms_comes_first(rule):
    assert identify(terms_of(rule, range(1, 31)))[0] == rule


counts = st.fixed_dictionaries(
    {"skip": st.integers(0, 100), "hit": st.integers(1, 5), "hit_first": st.booleans()}
)
patterns = st.fixed_dictionaries({"pattern": st.text("UD", max_size=8).filter(lambda p: "D" in p)})


@settings(max_examples=25)
@given(counts | patterns, st.integers(1, 5), st.integers(0, 1), st.integers(1, 9))
@example({"pattern": "UDDDDDDD"}, 1, 1, 1)
@example({"pattern": "UDUDUD"}, 2, 0, 3)
def test_every_rule_in_bounds_is_found_and_what_is_found_fits(count, lives, base, offset):
    sizes = range(offset, offset + 20)
    terms = terms_of({**count, "lives": lives, "base": base}, sizes)
    found = identify(terms, offset)
    assert found
    assert all(terms_of(rule, sizes) == terms for rule in (found[0], found[-1]))


def test_few_terms_fit_many_rules_simplest_first():
    found = identify([1, 1])
    assert found[:2] == [{"step": 2}, {"step": 4}]
    assert {"step": 2, "base": 0, "hit_first": True} in identify([1], offset=2)


def test_the_term_for_no_players_is_ignored():
    terms = terms_of({}, range(1, 16))
    assert identify([0, *terms], offset=0) == identify([7, *terms], offset=0) == identify(terms)


def test_a_mapping_brings_its_own_sizes():
    assert identify({0: 0, 41: 31, 7: 4, 100: 91})[0] == {"step": 3}


@pytest.mark.parametrize("terms", [[1, 2, 7], [-1], [0, 2], [1] * 30])
def test_no_rule_fits(terms):
    assert identify(terms) == []


@pytest.mark.parametrize("n", [10**8, 10**9, 10**10, 10**12, 10**30])
def test_a_search_that_is_too_large_is_refused_and_not_cut_short(n):
    with one_account():
        with pytest.raises(LimitError, match="smaller n"):
            identify([5], offset=n)
        assert context().account[0] < 1e9


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (([],), ValueError, "terms"),
        (([1], 0), ValueError, "offset"),
        (([1], -1), ValueError, "offset"),
        (([1], 1.0), TypeError, "offset"),
        (([1.0],), TypeError, "terms"),
        (("1 2 2",), TypeError, "terms"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        identify(*arguments)


def test_all_terms_draw_on_one_work_limit():
    with limits(work=2 * 10**7):
        assert identify(range(1, 20))[0] == {"step": 1}
        with pytest.raises(LimitError, match="smaller n") as caught:
            identify(range(1, 3000))
    assert (caught.value.resource, caught.value.limit) == ("work", 2 * 10**7)


@pytest.mark.parametrize("search", [identify, recognize])
def test_reading_endless_terms_counts_as_work(search):
    terms = itertools.count(1)
    with limits(work=10**7), pytest.raises(LimitError):
        search(terms)
    assert next(terms) < 30_000
