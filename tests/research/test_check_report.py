"""Keys that the simulation never sees, and the counterexamples that a report keeps."""

import dataclasses
import pickle
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from outlast import LimitError, Period, limits, survivor
from outlast.research import Counterexample, Report, check, grid

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("key", "advice"),
    [("live", "'lives'"), ("l", "'lives'"), ("stpe", "'step'"), ("k", "only n, step, skip")],
)
@pytest.mark.parametrize("values", [2, [1, 2]])
def test_a_key_that_would_never_reach_the_simulation_is_refused(key, advice, values):
    with pytest.raises(ValueError, match=rf"{advice}.*extra=\['{key}'\]"):
        check(lambda **case: 1, grid(n=1, **{key: values}))


def test_extra_keys_are_reported():
    cases = [{"n": 32 + L, "L": L} for L in range(32)]
    report = check(lambda L: 2 * L + 1, cases, extra=["L", "absent"])
    assert (report.holds, report.ignored, report.tested) == (True, ("L",), 32)
    assert "'L'" in str(report).splitlines()[1]
    twins = [pickle.loads(pickle.dumps(report)), dataclasses.replace(report)]
    twins.append(eval(repr(report), {"Report": Report}))
    assert [twin.ignored for twin in twins] == [("L",)] * 3
    for wrong in ("L", [1], None):
        with pytest.raises(TypeError, match="extra"):
            check(lambda L: 1, cases, extra=wrong)


def test_an_extra_key_reaches_neither_the_simulation_nor_its_hints():
    cases = grid(n=range(2, 30), step=3)
    assert check(lambda n, step: survivor(n), cases, extra=["step"]).holds
    assert check(lambda n: survivor(n, hit_first=True), cases, extra={"step"}).hints


def test_keys_are_watched_to_the_last_case_and_on_any_executor():
    cases = [*[{"n": 1}] * 5000, {"n": 1, "late": 0}]
    with ThreadPoolExecutor(2) as pool:
        for executor in (None, pool):
            assert check(lambda: 1, cases, executor=executor, extra=["late"]).ignored == ("late",)
            with pytest.raises(ValueError, match="'late'"):
                check(lambda **_: 1, cases, executor=executor)


def test_another_truth_takes_any_key():
    assert check(lambda k: k, grid(k=[1, 2]), against=lambda k: k).ignored == ()


@pytest.mark.parametrize("kind", [np.float64, np.float32, np.longdouble, np.complex128])
def test_numbers_are_compared_exactly_at_any_depth(kind):
    for wrap in (
        *(lambda x: x, lambda x: [x], lambda x: ((1, [x]),), lambda x: {"a": [x]}),
        *(lambda x: [np.array([x])], lambda x: deque([x]), lambda x: [Period(x, 0)]),
    ):
        for number in (2**120, 2**120 + 1):
            cases = [{"claimed": wrap(kind(number)), "actual": wrap(number)}]
            report = check(lambda claimed: claimed, cases, against=lambda actual: actual)
            assert report.holds == (number % 2 == 0)


def test_a_masked_item_is_not_what_lies_under_it():
    assert not check(lambda: np.ma.array([1, 2], mask=[0, 1]), [{}], against=lambda: [1, 2])


@pytest.mark.parametrize(
    ("keep", "kept"), [(0, 0), (1, 1), (250, 250), (10**30, 5000), (None, 5000)]
)
def test_as_many_counterexamples_are_kept_as_asked(keep, kept):
    with ThreadPoolExecutor(2) as pool:
        for executor in (None, pool):
            cases = grid(n=range(5000))
            report = check(lambda n: n, cases, against=lambda: -1, keep=keep, executor=executor)
            assert report.failed == 5000 and str(report).startswith("The claim fails in 5000")
            assert report.rows() == [{"n": n, "claimed": n, "actual": -1} for n in range(kept)]


@pytest.mark.parametrize(("keep", "error"), [(-1, ValueError), (1.0, TypeError), (True, TypeError)])
def test_a_bad_keep(keep, error):
    with pytest.raises(error, match="keep"):
        check(lambda n: n, grid(n=1), keep=keep)


def test_keeping_all_stays_within_the_memory_limit():
    with limits(memory=10**6), pytest.raises(LimitError):
        check(lambda n: n, grid(n=range(10**30)), against=lambda: -1, keep=None)


def test_a_row_loses_no_key_of_its_case():
    failure = Counterexample({"actual": 1, "actual_": 2, "claimed": 3}, 4, 5)
    assert Report(1, 0, 1, [failure], []).rows() == [
        {"actual__": 1, "actual_": 2, "claimed_": 3, "claimed": 4, "actual": 5}
    ]
