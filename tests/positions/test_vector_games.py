"""Games on several heaps against the literal rules, and the reader of those rules."""

import itertools
import re
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import outlast
import position_twins as plain
from outlast import FibonacciNim, LimitError, MooresNim, VectorGame, Wythoff, limits
from outlast._support.limits import watching
from strategies import EDGES

either_play = pytest.mark.parametrize("misere", [False, True])
QUEEN = "(k,0) (0,k) (k,k)"
SAME = "(k,0,0) (0,k,0) (0,0,k) (k,k,0) (k,0,k) (0,k,k) (k,k,k)"


@st.composite
def games(draw):
    """Families, each a base and its directions, and the largest position."""
    heaps = draw(st.integers(1, 4))
    vector = st.tuples(*[st.sampled_from([0, 0, 0, 1, 1, 2, 3])] * heaps)
    family = st.tuples(st.just((0,) * heaps) | vector, st.lists(vector, max_size=2))
    families = [[base, *rest] for base, rest in draw(st.lists(family, min_size=1, max_size=4))]
    return families, draw(st.tuples(*[st.integers(0, [14, 6, 3, 2][heaps - 1])] * heaps))


def entries(families, letters="xy"):
    def entry(base, *times):
        return "+".join([str(base), *map("{}*{}".format, times, letters)]) if any(times) else base

    return [tuple(map(entry, *family)) for family in families]


def require_tables(game, options, most):
    wins, grundy = plain.winner(options, game.misere), plain.valuer(options)
    shape = [heap + 1 for heap in most]
    board = list(itertools.product(*map(range, shape)))
    tables = game.wins_table(shape), game.normal().grundy_table(shape)
    assert [(it.shape, it.dtype) for it in tables] == [((*shape,), bool), ((*shape,), np.int64)]
    assert tables[0].ravel().tolist() == list(map(wins, board)) == list(map(game.wins, board))
    assert tables[1].ravel().tolist() == list(map(grundy, board))
    assert list(map(game.normal().grundy, board)) == list(map(grundy, board))
    assert game.losing_positions(most) == [at for at in board if not wins(at)]
    return wins


@either_play
@given(games(), st.integers(0, 3))
def test_any_game(misere, drawn, limit):
    families, most = drawn
    game, options = VectorGame(entries(families), misere=misere), plain.vectors(families)
    wins, legal = require_tables(game, options, most), sorted({*options(most)})
    winning = [move for move in legal if not wins(move)]
    assert (game.moves(most), game.moves(most, limit)) == (legal, legal[:limit])
    assert (game.winning_moves(most), game.winning_moves(most, limit)) == (winning, winning[:limit])
    assert game.winning_move(most) == next(iter(winning), None)
    assert game.best_move(most) == next(iter(winning + legal), None)
    assert game.outcome(most) == ("win" if wins(most) else "loss")


@either_play
def test_the_tables_of_wythoff_and_moore(misere):
    for most in (0, 0), (0, 5), (5, 0), (12, 20):
        require_tables(Wythoff(misere=misere), plain.wythoff, most)
    for count, most in itertools.product((1, 2, 3, 2**64), [(), (4,), (3, 0, 4, 2), (1,) * 5]):
        require_tables(MooresNim(count, misere=misere), plain.moores_nim(count), most)


@either_play
def test_large_tables_agree_with_the_formulas(misere):
    for game, most in (
        (Wythoff(misere=misere), (3000, 2000)),
        (Wythoff(misere=misere), (10**6, 4)),
        (MooresNim(2, misere=misere), (20, 9, 30, 17)),
        (MooresNim(3, misere=misere), (2,) * 9),
    ):
        lost, shape = game.losing_positions(most), [heap + 1 for heap in most]
        assert lost and not any(map(game.wins, lost))
        assert list(map(tuple, np.argwhere(~game.wins_table(shape)).tolist())) == lost
        for position in np.random.default_rng(1).integers(shape, size=(100, len(most))):
            assert game.wins(position) or tuple(position) in lost
        if not misere:
            assert np.array_equal(game.grundy_table(shape) > 0, game.wins_table(shape))


def test_known_values():
    takes = [
        ["abcdefg"[heap] if (heap - at) % 7 < 4 else 0 for heap in range(7)] for at in range(7)
    ]
    assert [len(VectorGame(takes).losing_positions([most] * 7)) for most in (4, 11)] == [495, 14026]
    assert Wythoff().grundy_table((2000, 2000), dtype="uint16").sum(dtype="int64") == 4997683660
    assert Wythoff().grundy((500, 500)) == 755
    assert (~VectorGame([(1, 2), (2, 3), (3, 1)]).wins_table((1000, 1000))).sum() == 272006
    lost = VectorGame(SAME).losing_positions((100, 100, 100))
    assert sum(sum(at) for at in lost if at[0] <= at[1] <= at[2]) == 173895


def test_one_question_holds_no_table():
    with limits(memory=10**6):
        assert VectorGame(QUEEN).winning_moves((9000, 8000)) == Wythoff().winning_moves(
            (9000, 8000)
        )
        assert VectorGame(QUEEN).wins((2 * 10**6, 3))
        assert VectorGame(SAME).wins((300, 300, 300))
        assert VectorGame("(k,0) (0,k)").grundy((3, 300_000)) == 300_003
        assert VectorGame("(1) (2)").grundy((10**6,)) == 1


def test_many_ways_to_one_move_are_followed_once():
    with limits(work=10**8):
        moves = VectorGame("(2i+3j+5k)").moves((10_000,))
    assert moves == [(left,) for left in range(9999)]


def test_a_loop_of_questions_costs_little_more_than_its_table():
    for game, last in (VectorGame(QUEEN), (400, 400)), (FibonacciNim(), (4000, 400)):
        expected = [type(game)(*game._arguments).grundy(at) for at in (last, (399, 7))]
        assert [game.grundy(last) for _ in range(2)] == [expected[0]] * 2
        with limits(work=1000):
            assert game.grundy((399, 7)) == expected[1]


def test_a_limit_that_allows_one_answer_allows_the_next():
    game = VectorGame("(1,0) (0,1)")
    with limits(memory=200_000):
        assert [game.grundy((heap, 900)) for heap in (900, 901, 902)] == [0, 1, 0]


@pytest.mark.parametrize("edge", EDGES)
def test_numbers_of_any_size(edge):
    huge, game = edge + 9, VectorGame([(1, 0), (edge + 9, "k"), (0, f"{edge + 9}k")])
    assert game.losing_positions((3, 1)) == [(0, 0), (0, 1), (2, 0), (2, 1)]
    assert game.moves((huge, huge), 2) == [(0, 0), (0, 1)]
    assert VectorGame(QUEEN).moves((huge, huge + 1), 3) == Wythoff().moves((huge, huge + 1), 3)
    assert game.wins_table((0, 5)).shape == game.grundy_table((0, 5)).shape == (0, 5)


@pytest.mark.parametrize(
    "source",
    [
        "game.wins((2**32, 2**32))",
        "game.winning_move((10**7, 10**7))",
        "game.grundy((10**6, 10**6))",
        "game.grundy((2**64, 1))",
        "game.wins_table((10**6, 10**6))",
        "game.grundy_table((2**128, 1))",
        "game.losing_positions((10**8, 10**8))",
        "game.moves((10**30, 1))",
        "VectorGame('(2i+3j)').moves((10**30,), 1)",
        "MooresNim(20).losing_positions([1] * 40)",
        "MooresNim(2).grundy([10**4] * 5)",
        "FibonacciNim().grundy((2**32, 2**32))",
    ],
)
def test_what_is_too_large_is_refused_by_its_estimate(source):
    with limits(memory=2e9), pytest.raises(LimitError, match="needs about"):
        eval(source, {**vars(outlast), "game": VectorGame(QUEEN)})


@pytest.mark.skipif(sys.maxsize < 2**32, reason="32-bit addresses allow no table so long")
def test_a_long_table_reports_progress_and_can_be_stopped():
    def watch(done):
        if done:
            raise KeyboardInterrupt

    with limits(work=1e14), watching(watch):
        for ask in VectorGame(SAME).wins, MooresNim(1).losing_positions, MooresNim(1).grundy:
            with pytest.raises(KeyboardInterrupt):
                ask((10**5, 100, 10**5) if ask.__name__ != "grundy" else (1000, 100, 1000))


@pytest.mark.parametrize("dtype", ["uint8", "int16", ">u4", "int64"])
def test_a_table_of_any_integer_type(dtype):
    table = MooresNim(1).grundy_table((2, 256), dtype=dtype)
    assert table.dtype == dtype and table[1].tolist() == [heap ^ 1 for heap in range(256)]
    with pytest.raises(ValueError, match="up to 128, which int8"):
        MooresNim(1).grundy_table((129,), dtype="int8")


@given(games(), st.randoms())
def test_the_spelling_and_the_order_do_not_matter(drawn, random):
    game, vectors = VectorGame(entries(drawn[0])), entries(drawn[0] * 2, "Ba")
    random.shuffle(vectors)
    text = str(vectors).replace("'", "")
    spellings = [text, text[1:-1], text.replace("(", "[").replace(")", "]"), game.takes, vectors]
    for takes in [*spellings, text.replace("*", "").replace("), ", ")\n")]:
        assert VectorGame(takes) == game and hash(VectorGame(takes)) == hash(game)
    assert eval(repr(game)) == game


def require_a_game_or_a_place(takes, place):
    try:
        game = VectorGame(takes)
    except ValueError as error:
        assert re.search(place, str(error)), error
    else:
        assert VectorGame(game.takes).takes == game.takes


SIGNS = "()[],+-* \n019kij²é"


@given(st.text() | st.text(SIGNS), games(), st.integers(0, 60), st.text(SIGNS, max_size=2))
def test_any_text_gives_a_game_or_shows_the_place(text, drawn, at, slip):
    sound = VectorGame(entries(drawn[0])).takes
    for takes in text, sound[:at] + slip + sound[at + 1 :]:
        require_a_game_or_a_place(takes, r"at character \d+:\n.*\n +\^$")


@given(st.lists(st.lists(st.integers() | st.text(SIGNS, max_size=4), max_size=3), min_size=1))
def test_any_entries_give_a_game_or_name_the_vector(takes):
    require_a_game_or_a_place(takes, r"takes\[\d+\]")


BAD = [
    ("VectorGame('(k,0) (k,-1)')", ValueError, r"minus.*\n  \(k,0\) \(k,-1\)\n {11}\^"),
    ("VectorGame('(k,0) (1,2,3)')", ValueError, "one length, but 3 follows 2, at character 7"),
    ("VectorGame('(k,\\ud800)')", ValueError, "character 4"),
    ("VectorGame([(1, 2), (3,)])", ValueError, r"one length.*takes\[1\]"),
    ("VectorGame([(1, -2)])", ValueError, r"takes\[0\]\[1\] must be 0 or more"),
    ("VectorGame([('1,2',)])", ValueError, r"takes\[0\]\[0\] needs"),
    ("VectorGame([])", ValueError, "at least one vector"),
    ("VectorGame(None)", TypeError, "takes must be a string"),
    ("VectorGame((1, 2))", TypeError, r"takes\[0\] must be a tuple"),
    ("VectorGame(['12'])", TypeError, r"takes\[0\] must be a tuple"),
    ("VectorGame([{1, 2}])", TypeError, r"takes\[0\] must be a tuple"),
    ("VectorGame([(1, 2.0)])", TypeError, r"takes\[0\]\[1\] must be an integer or"),
    ("VectorGame('(1,2)').wins((1, 2, 3))", ValueError, "position must have as many.*: 2"),
    ("VectorGame('(1,2)').moves(itertools.count())", ValueError, "position must have as many"),
    ("VectorGame('(1,2)').wins_table((5,))", ValueError, "shape must have as many"),
    ("Wythoff().wins_table(5)", TypeError, "shape must be"),
    ("Wythoff().losing_positions((1, 2, 3))", ValueError, "most must be two"),
    ("Wythoff().losing_positions((1, -2))", ValueError, r"most\[1\]"),
    ("Wythoff().grundy_table((2, 2), dtype=float)", ValueError, "dtype"),
    ("Wythoff(misere=True).grundy_table((2, 2))", ValueError, r"normal\(\)"),
]


@pytest.mark.parametrize(("source", "error", "message"), BAD, ids=[bad[0] for bad in BAD])
def test_bad_input_is_named(source, error, message):
    with pytest.raises(error, match=message):
        eval(source, {**vars(outlast), "itertools": itertools})


def test_numbers_or_vectors_given_one_by_one_get_the_call_that_was_meant():
    for name in "wins_table", "grundy_table", "losing_positions":
        with pytest.raises(TypeError, match=rf"as in {name}\(\(3, 5\)\)"):
            getattr(Wythoff(), name)(3, 5)
    with pytest.raises(TypeError, match=r"as in VectorGame\(\["):
        VectorGame((1, 2), (2, 1))
