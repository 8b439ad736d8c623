"""Every question against its plain meaning."""

import itertools
import math
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from outlast import (
    GrundysGame,
    Josephus,
    LimitError,
    Nim,
    Octal,
    Subtraction,
    limits,
    reference,
    survivor,
    survivor_array,
)
from outlast._support.limits import context, one_account
from outlast.research import recognize, sequence
from outlast.research._sequences.questions import QUESTIONS


def cycles(order, base):
    lengths, left = [], set(order)
    while left:
        seat, size = min(left), len(left)
        while seat in left:
            left.remove(seat)
            seat = order[seat - base]
        lengths.append(size - len(left))
    return lengths


def plainly(ask, n, rules):
    """What one n gives."""
    if n == 0:
        return [0] * (ask in ("survivor", "first-rank", "cycles", "permutation-order"))
    if ask == "by-step":
        return [reference.survivor(n, step, **rules) for step in range(1, n + 1)]
    order, base = reference.elimination_order(n, **rules), rules.get("base", 1)
    ranks = [order.index(seat) + 1 for seat in sorted(order)]
    return {
        "survivor": order[-1:],
        "order": order,
        "ranks": ranks,
        "first-rank": ranks[:1],
        "cycles": [len(cycles(order, base))],
        "permutation-order": [math.lcm(*cycles(order, base))],
        "first-wins": [n] * (ranks[0] == n),
        "last-wins": [n] * (ranks[-1] == n),
        "one-cycle": [n] * (len(cycles(order, base)) == 1),
    }[ask]


CIRCLE_QUESTIONS = [name for name, question in QUESTIONS.items() if not question.of_heaps]
counts = st.one_of(
    st.fixed_dictionaries({"step": st.integers(1, 9) | st.sampled_from(["n", "primes", [2, 5]])}),
    st.fixed_dictionaries({"skip": st.integers(0, 4) | st.just("round"), "hit": st.integers(1, 3)}),
)
others = st.fixed_dictionaries(
    {},
    optional={
        "hit_first": st.booleans(),
        "base": st.integers(0, 1),
        "lives": st.integers(1, 3),
        "walk": st.sampled_from(["circle", "reversing", "opposed", "row"]),
    },
)


@pytest.mark.parametrize("ask", CIRCLE_QUESTIONS)
@settings(max_examples=25)
@given(counts, others, st.integers(0, 4), st.integers(0, 3))
def test_each_question_of_a_circle(ask, count, other, offset, cut):
    rules = other if ask == "by-step" else count | other
    terms = [term for n in range(offset, 18) for term in plainly(ask, n, rules)]
    terms = terms[: len(terms) - cut]
    found = sequence(ask, len(terms), offset=offset, **rules)
    assert found == terms and {*map(type, found)} <= {int}


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (Nim(max_take=3), reference.nim(3)),
        (Subtraction([2, 5], misere=True), reference.subtraction([2, 5])),
        (Octal("0.07"), reference.octal("0.07")),
        (Octal("0.07", misere=True), reference.octal("0.07")),
    ],
)
@pytest.mark.parametrize("offset", [0, 1, 5])
def test_each_question_of_a_heap_game(game, options, offset):
    heaps = range(offset, 22)
    losing = [heap for heap in heaps if not reference.wins(options, [heap], game.misere)]
    assert sequence("losing", len(losing), offset=offset, game=game) == losing
    values = [reference.grundy(options, heap) for heap in heaps]
    assert sequence("grundy", len(values), offset=offset, game=game.normal()) == values


def test_long_sequences_take_the_fast_calls_to_the_same_terms():
    assert sequence("survivor", 20_000, offset=0, step=3)[1:] == [
        survivor(n, 3) for n in range(1, 20_000)
    ]
    assert sequence("survivor", 10_000, step="n")[-1] == survivor(10_000, 10_000)
    assert sequence("last-wins", 20_000, step=1) == list(range(1, 20_001))
    for game, offset in itertools.product([Octal("0.07"), Subtraction([2, 7])], [3, 10**20]):
        values = [game.grundy(heap) for heap in range(offset, offset + 12_000)]
        assert sequence("grundy", len(values), offset=offset, game=game) == values
        losing = [heap for heap, value in enumerate(values, offset) if not value]
        assert sequence("losing", len(losing), offset=offset, game=game) == losing


@pytest.mark.parametrize(
    ("ask", "rules"),
    [
        *itertools.product(["first-wins", "last-wins"], [{"step": 3}, {"skip": 6, "base": 0}]),
        ("last-wins", {"step": 20, "hit_first": True}),
    ],
)
def test_the_sizes_that_a_seat_wins_reach_any_size(ask, rules):
    with limits(work=10**9):
        sizes = sequence(ask, 200, **rules)
        assert sequence(ask, 3, offset=sizes[150], **rules) == sizes[150:153]
    seat = lambda n: rules.get("base", 1) + (n - 1) * (ask == "last-wins")  # noqa: E731
    assert all(survivor(n, **rules) == seat(n) for n in sizes) and sizes[-1] > 10**30
    scanned = [n for n in range(1, 3000) if survivor(n, **rules) == seat(n)]
    assert [n for n in sizes if n < 3000] == scanned


def test_the_start_of_a_huge_row_is_cheap():
    with limits(work=10**6):
        assert sequence("order", 3, offset=10**18, step=5) == [5, 10, 15]
        assert sequence("by-step", 2, offset=2**60) == [2**60, 1]


def test_an_iterator_serves_every_game():
    assert sequence("survivor", 9, skip=iter([1, 4])) == sequence("survivor", 9, skip=[1, 4])


@pytest.mark.parametrize(
    ("ask", "count", "rules"),
    [
        ("survivor", 10**30, {}),
        ("order", 10**30, {}),
        ("last-wins", 10**30, {}),
        ("cycles", 10**5, {}),
        ("survivor", 5000, {"step": 10**9}),
        ("one-cycle", 100, {"step": 3}),
        ("first-wins", 2, {"step": 1}),
        ("first-wins", 10**4, {"step": 3}),
        ("losing", 50, {"game": GrundysGame()}),
    ],
)
def test_a_job_draws_on_one_work_limit(ask, count, rules):
    with limits(work=10**7), pytest.raises(LimitError):
        sequence(ask, count, **rules)


def test_games_without_an_estimate_are_refused_by_a_sample():
    rules = {"offset": 10**12, "skip": 3, "hit": 5, "lives": 2}
    with one_account():
        terms = sequence("survivor", 400, **rules)
        [needed] = context().account
    with limits(work=1.5 * needed):
        assert sequence("survivor", 400, **rules) == terms
    with limits(work=needed / 8), one_account():
        with pytest.raises(LimitError, match="needs about"):
            sequence("survivor", 400, **rules)
        assert context().account[0] < needed / 100


@pytest.mark.parametrize(
    ("ask", "count", "rules", "error", "message"),
    [
        ("winner", 1, {}, ValueError, "ask must be 'survivor', 'order'"),
        (None, 1, {}, TypeError, "ask"),
        ("order", -1, {}, ValueError, "count"),
        ("order", 1.0, {}, TypeError, "count"),
        ("order", 1, {"offset": -1}, ValueError, "offset"),
        ("order", 0, {"step": 0}, ValueError, "step"),
        ("order", 1, {"stpe": 3}, TypeError, "stpe"),
        ("order", 1, {"game": Nim()}, ValueError, "game"),
        ("by-step", 1, {"skip": 2}, ValueError, "takes no skip"),
        ("by-step", 1, {"hit": 2}, ValueError, "takes no hit"),
        ("by-step", 1, {"hit": [1]}, ValueError, "takes no hit"),
        ("by-step", 1, {"choose": abs}, ValueError, "takes no choose"),
        ("grundy", 1, {}, ValueError, "game="),
        ("grundy", 1, {"game": "0.77"}, TypeError, "game"),
        ("grundy", 1, {"game": Nim(misere=True)}, ValueError, "normal play"),
        ("losing", 1, {"game": Nim(), "step": 2}, ValueError, "takes no step"),
    ],
)
def test_bad_arguments(ask, count, rules, error, message):
    with pytest.raises(error, match=message):
        sequence(ask, count, **rules)


def test_a_long_job_shows_a_bar_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setattr("outlast._support.progress._DELAY", 0)
    sequence("cycles", 100)
    assert "terms" in capsys.readouterr().err


def test_the_functions_pickle():
    assert pickle.loads(pickle.dumps([sequence, recognize])) == [sequence, recognize]


@pytest.mark.parametrize("game", [Octal("kayles"), Nim(), Nim(misere=True)], ids=repr)
def test_a_list_that_is_proved_to_end_says_so(game):
    with limits(work=10**7):
        assert sequence("losing", 1, offset=0, game=game) == [int(game.misere)]
        with pytest.raises(ValueError, match="only 1 term from n = 0"):
            sequence("losing", 3, offset=0, game=game)


def test_a_list_with_a_gap_goes_on():
    game = Octal("0.07")
    assert sequence("losing", 60, offset=0, game=game) == game.losing_heaps(1000)[:60]


def test_a_few_ranks_need_no_whole_row():
    with limits(work=10**6, memory=10**6):
        ranks = sequence("ranks", 3, offset=10**9, base=0)
    assert [Josephus(10**9).eliminated(rank) for rank in ranks] == [1, 2, 3]


@pytest.mark.parametrize("rules", [{"skip": "spelling"}, {"step": 3, "walk": "reversing"}])
@pytest.mark.parametrize("count", [2000, 20_000])
def test_survivors_cost_what_their_batch_does(rules, count):
    with one_account():
        seats = survivor_array(range(1, count + 1), **rules).tolist()
        steps = context().account[0]
    with limits(work=2 * steps):
        assert sequence("survivor", count, **rules) == seats
