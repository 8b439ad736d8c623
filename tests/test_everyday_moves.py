"""`best_move`, and a pair as a move."""

import itertools

import numpy as np
import pytest

from outlast import (
    FibonacciNim,
    GrundysGame,
    HeapGame,
    MooresNim,
    Nim,
    Octal,
    PositionGame,
    Subtraction,
    Wythoff,
)


def heap_games(misere=False):
    rules = [(Nim,), (GrundysGame,), (Subtraction, [2, 5]), (Subtraction, lambda take: take % 2)]
    rules += [(Octal, code) for code in ("0.77", "4.3", "0.4", "0.15", "0.06")]
    rules += [(HeapGame, lambda heap: [(heap // 2,) * 3, (heap // 3,), (heap - 1,)])]
    return [kind(*rule, misere=misere) for kind, *rule in rules]


@pytest.mark.parametrize("misere", [False, True])
def test_the_best_move_wins_if_it_can_and_is_none_only_without_a_move(misere):
    games = [*heap_games(misere), Wythoff(misere=misere), FibonacciNim(misere=misere)]
    games += [MooresNim(2, misere=misere)]
    for game, position in itertools.product(games, itertools.product(range(5), range(1, 5))):
        best = game.best_move(position)
        assert best in (game.winning_moves(position) or game.moves(position) or [None])
        assert game.best_move(iter(position)) == best
    assert Nim(misere=misere).best_move([0]) is Wythoff(misere=misere).best_move((0, 0)) is None


def test_a_best_move_may_be_false_or_among_very_many():
    game = PositionGame(lambda at: [at - 1] if at else [])
    assert [game.best_move(at) for at in range(3)] == [None, 0, 1]
    assert Octal("kayles").best_move([10**30] * 2).take == 1
    assert Wythoff().best_move((10**20, 161803398874989484821)) is not None


@pytest.mark.parametrize("game", heap_games(), ids=range(10))
def test_a_pair_stands_for_the_one_move_that_fits_it(game):
    for heap, take in itertools.product(range(12), range(-6, 13)):
        fits = [move for move in game.moves([3, heap]) if (move.heap_index, move.take) == (1, take)]
        if len(fits) == 1:
            assert game.play([3, heap], (1, take)) == game.play([3, heap], fits[0])
        else:
            with pytest.raises(ValueError, match="several" if fits else "one of the legal"):
                game.play([3, heap], (1, take))


def test_pairs_of_any_size_and_wrong_ones():
    assert Nim().play([10**30, 4], np.array([0, 2])) == Nim().play([10**30, 4], [0, 2])
    assert Nim().play([10**30, 4], (0, 10**30 - 1)) == (1, 4)
    with pytest.raises(ValueError, match="several"):
        Octal("kayles").play([10**30], (0, 2))
    for pair in ((1, 1), (-1, 1)):
        with pytest.raises(ValueError, match="heap_index"):
            Nim().play([3], pair)
    for wrong in ((0,), (0, 1, 2), (0, 1.0), (0, True), {0, 1}, {0: 0, 1: 1}, "01", None):
        with pytest.raises(TypeError, match="a Move or two integers"):
            Nim().play([3], wrong)
