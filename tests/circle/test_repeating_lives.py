"""One seat of a feline game that is too large to play."""

import re
import runpy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from outlast import Josephus, LimitError, limits, reference, survivor, survivor_array
from outlast._support.limits import forcing
from outlast.research import sequence
from strategies import EDGES, examples, patterns

METHOD = "repeating lives"
ROOT = Path(__file__).resolve().parents[2]
blocks = st.fixed_dictionaries(
    {"skip": st.integers(1, 8), "hit": st.integers(1, 8), "hit_first": st.booleans()}
)
counts = (
    blocks
    | st.fixed_dictionaries({"pattern": patterns})
    | st.fixed_dictionaries({"step": st.lists(st.integers(1, 6), min_size=2, max_size=3)})
)
edges = st.builds(int.__add__, st.sampled_from(EDGES), st.integers(-3, 3))


def answers(game, j):
    seat = game.eliminated(j)
    return game.survivor(), seat, game.rank(seat), game.first(min(j, 5)), game.last(min(j, 5))


def of_order(order, j):
    return order[-1], order[j - 1], j, list(order[: min(j, 5)]), list(order[-min(j, 5) :])


def test_worked_values():
    assert survivor(10**18, skip=1, hit=2, lives=2) == 824574141163503957
    assert survivor(10**12 + 3, skip=2, hit=7, lives=3) == 850031778800
    assert survivor(10**12 + 1, skip=3, hit=5, lives=2) == 13231072721
    assert survivor_array([10**18, 10], skip=1, hit=2, lives=2)[0] == 824574141163503957
    assert sequence("survivor", 1, offset=10**18, skip=1, hit=2, lives=2) == [824574141163503957]


@examples(2)
@given(st.integers(2, 400), counts, st.integers(2, 12), st.data())
def test_against_plain_play(n, count, lives, data):
    rules = {**count, "lives": lives, "start": data.draw(st.integers(1, n))}
    j = data.draw(st.integers(1, n))
    with forcing(METHOD):
        found = answers(Josephus(n, **rules), j)
    assert found == of_order(reference.elimination_order(n, **rules), j)


@examples(0.3)
@given(st.integers(10**4, 3 * 10**5), blocks, st.integers(2, 300) | edges, st.data())
def test_against_the_whole_order(n, count, lives, data):
    game, j = Josephus(n, **count, lives=lives), data.draw(st.integers(1, n))
    with forcing(METHOD):
        found = answers(game, j)
    assert found == of_order(game.order_array(), j)


@given(edges | st.integers(2, 10**100), st.integers(1, 6), st.integers(2, 9) | edges)
def test_against_the_laws(n, hit, lives):
    """`survivor` goes by Thm. 8 and Thm. 9 here, and `rank` by laps alone."""
    for game in (
        Josephus(n * (hit + 1) ** 2, skip=1, hit=hit, lives=lives),
        Josephus(2 * n, skip=2, hit=4, lives=lives % 3 + 1),
    ):
        try:
            with limits(work=2e6):
                seat = game.survivor()
        except LimitError:
            continue
        assert game.rank(seat) == game.n


def test_games_that_another_program_solved(published):
    for case in published("feline-huge.json"):
        game = Josephus(case["n"], base=0, **{key: case[key] for key in ("hit", "skip", "lives")})
        found = game.survivor(), game.eliminated(case["j"]), game.rank(case["eliminated"])
        assert found == (case["survivor"], case["eliminated"], case["j"]), case


def test_the_first_exits_need_no_long_word():
    with limits(work=1e6, memory=1e5):
        assert Josephus(10**18, 4, lives=2).first(3) == [4, 8, 12]
        # Lap 2 hits 2, 6, 10, ..., and lap 3 those of lap 1 again.
        assert Josephus(10**18 + 2, 4, lives=2).first(3) == [4, 8, 12]
        assert Josephus(10**100 + 2, 4, lives=10**50).first(3) == [4, 8, 12]


def test_ordinary_sizes_build_no_order():
    with forcing() as trial, limits(memory=3e6):
        seat = survivor(10**7 + 2, 4, lives=2)
    assert METHOD in trial.taken() and "whole order" not in trial.taken()
    assert seat == Josephus(10**7 + 2, 4, lives=2).order_array()[-1]


def test_a_slow_game_is_not_given_up_for_an_order_of_a_gigabyte():
    with forcing() as trial:
        assert survivor(182_673_855, skip=5, hit=6, lives=6) == 1_554_146
    assert "whole order" not in trial.taken()


@pytest.mark.parametrize("limit", [{"memory": 2e7}, {"work": 3e7}])
def test_a_refusal_names_a_size_that_works(limit):
    with limits(**limit):
        with pytest.raises(LimitError, match="no method is known for this rule and size") as error:
            survivor(10**30 + 2, 4, lives=2)
        reach = int(float(re.search(r"n up to about ([\de]+)", str(error.value))[1]))
        assert survivor(reach // 16 * 4 + 2, 4, lives=2) < reach
        with pytest.raises(LimitError):
            survivor(reach * 100 + 2, 4, lives=2)


def test_the_map_in_the_manual_is_current():
    page = (ROOT / "docs" / "feline.md").read_text("utf-8")
    assert runpy.run_path(str(ROOT / "scripts" / "feline_map.py"))["with_the_map"](page) == page


def test_a_huge_game_is_explained_by_its_recurrences():
    text = " ".join(Josephus(10**18, skip=1, hit=2, lives=2).explain().split())
    assert "F(3k + 1) = floor(3 G(2k + 1) / 2). With k = 333333333333333333, that needs" in text
    inner = survivor(666666666666666667, pattern="DUD")
    assert f"G(666666666666666667), which is {inner}." in text
    assert "No short formula" in Josephus(10**7 + 2, 4, lives=2).explain()


@pytest.mark.parametrize(
    ("game", "seat"),
    [(Josephus(10**18, "primes"), 2), (Josephus(10**8, 3, walk="row"), 3)],
    ids=["primes", "row"],
)
def test_an_early_exit_is_played_no_further(game, seat):
    with limits(work=1e6, memory=1e6):
        assert (game.eliminated(1), game.rank(seat)) == (seat, 1)
        assert game.rank(game.eliminated(50)) == 50
