"""A likely mistake gets the call that was meant, and a refusal what can be done."""

import inspect
import pickle
import re

import numpy as np
import pytest
from families import evaluate

from outlast import (
    HeapGame,
    LimitError,
    Nim,
    Subtraction,
    elimination_order,
    limits,
    reference,
    survivor,
)


@pytest.mark.parametrize(
    "call",
    [
        *("survivor(41, {})", "elimination_order(9, {})", "Josephus(9, {})"),
        *("Josephus.from_names([1], {})", "count_out('ab', {})", "survivor_array(9, {})"),
        *("lives_period(9, {})", "reductions({})", "outlast.research.sequence('order', 3, {})"),
    ],
)
def test_a_letter_for_a_rule(call):
    for letter, meant in zip("kmqsl", ["step", "step", "step", "skip", "lives"], strict=True):
        with pytest.raises(TypeError, match=f"'{letter}'; did you mean {meant}"):
            evaluate(call.format(f"{letter}=3"))
    with pytest.raises(TypeError, match="unexpected keyword argument 'other'"):
        evaluate(call.format("other=3"))


@pytest.mark.parametrize(
    ("guess", "meant"),
    [
        ("Nim([3, 4, 5])", "Nim().wins([3, 4, 5])"),
        ("Nim(3, 4, 5)", "Nim().wins([3, 4, 5])"),
        ("Nim(3)", "Nim(max_take=3)"),
        ("GrundysGame(9)", "GrundysGame().wins([9])"),
        ("Wythoff(3, 5)", "Wythoff().wins([3, 5])"),
        ("FibonacciNim((9, 8))", "FibonacciNim().wins((9, 8))"),
        ("Subtraction(1, 3, 4)", "Subtraction([1, 3, 4])"),
        ("Nim().wins([3, 5], misere=True)", "Nim(misere=True).wins(heaps)"),
        ("Wythoff().wins(3, 5)", "wins((3, 5))"),
        ("Wythoff().wins((3, 5), 7)", "one list or tuple"),
        *(
            (f"{game}.{method}{heaps}", f"{method}({heaps})")
            for heaps in [(3, 4, 5), (1, 3, 5, 7, 9, 11)]
            for game, own in [("Nim()", "value genus explain"), ("MooresNim(2)", "grundy")]
            for method in f"wins moves winning_move winning_moves best_move {own}".split()
        ),
    ],
)
def test_a_position_in_the_wrong_place(guess, meant):
    with pytest.raises(TypeError, match=re.escape(meant)) as caught:
        evaluate(guess)
    assert not re.search("HeapPlay|Base|Solver|TwoPlayer", str(caught.value))


def test_advice_leaves_other_errors_as_they_are():
    error = TypeError("the user's own")

    def failing(_):
        raise error

    for call in (lambda: survivor(9, step=failing), lambda: HeapGame(failing).wins(heaps=[3])):
        with pytest.raises(TypeError) as caught:
            call()
        assert caught.value is error
        assert caught.traceback[-1].name == "failing"


@pytest.mark.parametrize("call", [survivor, elimination_order, Nim.wins, Nim.winning_move])
def test_a_call_that_gives_advice_is_still_a_plain_function(call):
    assert pickle.loads(pickle.dumps(call)) is call
    assert {"n", "heaps"} & {*inspect.signature(call).parameters}
    assert ">>>" in call.__doc__


@pytest.mark.parametrize(
    "answer", [4, -1, None, "yes", [1], 0.5, np.int64(2), 10**5000], ids=range(8)
)
def test_a_function_of_takes_must_answer_yes_or_no(answer):
    def takes(take):
        return answer if take == 2 else 1

    for question in ("game.grundy(9)", "game.moves([9])", "game.play([9], (0, 2))"):
        with pytest.raises(TypeError, match=r"for 2 it returned .*bool\("):
            evaluate(question, game=Subtraction(takes))
    with pytest.raises(TypeError, match="takes must say"):
        reference.grundy(reference.subtraction(takes), 9)


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        ("elimination_order(10**18)", "first(count)"),
        ("Josephus(10**18).order_array()", "first(count)"),
        ("Josephus(10**18).ranks()", "rank(seat)"),
        ("Nim().moves([10**18])", "give a limit"),
        ("survivor(10**18, 10**18)", "a smaller game"),
        ("elimination_order(10**6)", "limits(memory=...)"),
        ("survivor(10**12, 10**12)", "limits(work=...)"),
    ],
)
def test_a_limit_is_to_be_raised_only_where_that_could_help(call, advice):
    with limits(memory=10**6), pytest.raises(LimitError, match=re.escape(advice)) as caught:
        evaluate(call)
    assert ("raise it" in str(caught.value)) == advice.startswith("limits")
