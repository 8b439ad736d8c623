"""Games as values, and what they say to bad input."""

import copy
import gc
import pickle
import weakref

import numpy as np
import pytest

import outlast
from outlast import GrundysGame, HeapGame, HeapGameBase, Move, Nim, Octal, Subtraction


def halve(heap):
    return [(heap // 2,)]


def is_odd(take):
    return take % 2


WRITABLE = [
    Nim(),
    Nim(misere=True),
    Nim(max_take=3),
    Nim(max_take=10**5000, misere=True),
    Subtraction([1, 3, 4]),
    Subtraction([2, 10**5000], misere=True),
    Subtraction(range(2, 10**30)),
    Subtraction("squares"),
    Octal("0.77"),
    Octal("4.", misere=True),
    GrundysGame(),
    GrundysGame(misere=True),
]
GAMES = [*WRITABLE, Subtraction(is_odd), HeapGame(halve), HeapGame(halve, misere=True)]


def test_repr_rebuilds_a_game():
    assert [eval(repr(game), vars(outlast)) for game in WRITABLE] == WRITABLE
    assert repr(Subtraction({4, 1}, misere=True)) == "Subtraction([1, 4], misere=True)"


@pytest.mark.parametrize("game", GAMES, ids=lambda game: repr(game)[:30])
def test_games_are_immutable_values(game):
    twins = [pickle.loads(pickle.dumps(game, protocol)) for protocol in (2, 5)]
    for twin in [*twins, copy.copy(game), copy.deepcopy(game)]:
        assert twin == game and hash(twin) == hash(game)
        assert twin.winning_moves([5, 6]) == game.winning_moves([5, 6])
    assert GAMES.count(game) == 1 and isinstance(game, HeapGameBase)
    assert type(game.normal()) is type(game) and not game.normal().misere
    assert (game.normal() == game) is not game.misere
    for name in ("misere", "code", "other"):
        with pytest.raises(AttributeError):
            setattr(game, name, 1)
        with pytest.raises(AttributeError):
            delattr(game, name)


def test_pickles_of_the_first_release_still_open():
    assert pickle.loads(PICKLED) == [
        Nim(max_take=3, misere=True),
        Subtraction([1, 3, 4]),
        Subtraction("squares"),
        Octal("0.77"),
        GrundysGame(),
        HeapGame(range),
    ]


PICKLED = bytes.fromhex(
    "8004952b010000000000005d94288c0966756e63746f6f6c73948c077061727469616c9493948c076f75746c6173"
    "74948c034e696d94939485945294286806297d94288c086d61785f74616b65944b038c066d69736572659488754e"
    "749462295294680368048c0b5375627472616374696f6e9493948594529428680f297d944e7494624b014b034b04"
    "8794859452946803680f8594529428680f297d944e7494628c07737175617265739485945294680368048c054f63"
    "74616c9493948594529428681f297d944e7494628c04302e37379485945294680368048c0b4772756e6479734761"
    "6d6594939485945294286828297d944e749462295294680368048c084865617047616d659493948594529428682f"
    "297d944e7494628c086275696c74696e73948c0572616e676594939485945294652e"
)


def test_equal_rules_however_they_are_written():
    assert len({Octal("kayles"), Octal(".77"), Octal("0.7700")}) == 1
    assert Octal("4.") == Octal("4.00") and Octal(".000").code == "0.0"
    assert len({Subtraction([3, 1, 1]), Subtraction({1, 3}), Subtraction(np.array([1, 3]))}) == 1
    assert Nim(max_take=np.int8(3), misere=np.True_) == Nim(max_take=3, misere=True)
    assert Nim() != "Nim()"


def test_rules_are_attributes():
    assert (Nim().max_take, Nim(max_take=np.int64(3)).max_take) == (None, 3)
    assert Subtraction(range(3, 0, -1)).takes == (1, 2, 3)
    assert (Subtraction("cubes").takes, Subtraction(is_odd).takes) == ("cubes", is_odd)
    assert (Octal("officers").code, HeapGame(halve).options) == ("0.6", halve)


def test_a_game_that_its_own_function_refers_to_is_collected():
    class Rules:
        def __call__(self, heap):
            return []

    rules = Rules()
    rules.game = HeapGame(rules, misere=True).normal()
    alive = weakref.ref(rules)
    del rules
    gc.collect()
    assert alive() is None


def test_a_subclass_whose_rule_is_its_own_method_plays_and_is_collected():
    class Halving(HeapGame):
        def __init__(self):
            super().__init__(self.halve)

        def halve(self, heap):
            return [(heap // 2,)]

    assert Halving().winning_move([5]) == Halving().normal().winning_move([5]) == Move(0, 3, (2,))
    gc.collect()
    assert not [each for each in gc.get_objects() if type(each) is Halving]


def test_heaps_may_be_any_sequence_of_integers():
    for heaps in (range(3, 6), np.array([3, 4, 5], "uint8"), [np.int64(3), 4, 5], iter([3, 4, 5])):
        position = Nim().play(heaps, Move(np.int8(0), 2, [1]))
        assert position == (1, 4, 5) and all(type(heap) is int for heap in position)
    assert Nim().value(np.array([2**64 - 1], "uint64")) == 2**64 - 1


@pytest.mark.parametrize("dtype", ["int8", ">i4", np.dtype("i8").newbyteorder("<"), "uint64"])
def test_arrays_of_heaps_in_any_layout(dtype):
    row = np.array([3, 9, 4, 9, 5], dtype)
    unaligned = np.frombuffer(b"0" + row[::2].tobytes(), dtype, offset=1)
    for heaps in (row[::2], row[::-2], unaligned):
        assert Nim().value(heaps) == 2


def test_many_takes_in_any_order():
    takes = np.random.default_rng(1).integers(1, 10**5, 2 * 10**5)
    assert Subtraction(takes).takes == tuple(np.unique(takes).tolist())


@pytest.mark.parametrize("dtype", ["int8", "uint8", np.int16, ">u2", "uint32", int, "uint64"])
def test_dtypes(dtype):
    values = Nim().grundy_values(128, dtype=dtype)
    assert values.dtype == np.dtype(dtype) and values.tolist() == list(range(128))
    assert Octal("0.6").grundy_values(0, dtype=dtype).shape == (0,)


def test_only_the_values_asked_for_must_fit():
    game = Octal("0.007")
    assert game.grundy_values(20_000).max() > 255
    assert game.grundy_values(100, dtype="int8").tolist() == game.grundy_values(100).tolist()
    game.grundy_values(5)[:] = 9
    assert game.grundy(0) == 0


BAD = [
    ("HeapGameBase()", TypeError, "HeapGame takes any rule"),
    ("Nim(max_take=0)", ValueError, "max_take must be 1 or more"),
    ("Nim(max_take=-10**5000)", ValueError, "max_take .* digits"),
    ("Nim(max_take=2.0)", TypeError, "max_take"),
    ("Nim(max_take=True)", TypeError, "max_take"),
    ("Nim(misere=1)", TypeError, "misere"),
    ("Nim().wins(5)", TypeError, "heaps must be a sequence"),
    ("Nim().wins('345')", TypeError, "heaps"),
    ("Nim().wins({3, 4})", TypeError, "heaps"),
    ("Nim().wins({3: 4})", TypeError, "heaps"),
    ("Nim().wins([3, -1])", ValueError, r"heaps\[1\] must be 0 or more"),
    ("Nim().wins([True])", TypeError, r"heaps\[0\]"),
    ("Nim().explain([None])", TypeError, r"heaps\[0\]"),
    ("Nim().wins(np.array([1.0]))", TypeError, r"heaps\[0\]"),
    ("Nim().wins(np.array([True]))", TypeError, r"heaps\[0\]"),
    ("Nim().wins(np.ones((2, 2), int))", TypeError, r"heaps\[0\]"),
    ("Nim().wins(np.array(3))", TypeError, "heaps"),
    ("Nim().moves([3], -1)", ValueError, "limit"),
    ("Nim().winning_moves([3], 1.0)", TypeError, "limit"),
    ("Nim().grundy(-1)", ValueError, "heap"),
    ("Nim().grundy([1])", TypeError, "heap"),
    ("Nim().period(None)", TypeError, "limit"),
    ("Nim().period(progress='yes')", TypeError, "progress"),
    ("Nim().losing_heaps(-1)", ValueError, "below"),
    ("Nim().grundy_values(-1)", ValueError, "count"),
    ("Nim().grundy_values(129, dtype='int8')", ValueError, "dtype must hold values up to 128"),
    ("Octal('.007').grundy_values(20000, dtype='uint8')", ValueError, "dtype"),
    ("Nim().grundy_values(3, dtype=float)", ValueError, "dtype"),
    ("Nim().grundy_values(3, dtype='integer-ish')", TypeError, "dtype"),
    ("Nim().play([3], (0, 1, (2,)))", TypeError, "move must be a Move"),
    ("Nim().play([3], (0, 2.0))", TypeError, r"two integers .*, not \(0, 2.0\)"),
    ("Nim().play([3], Move(1, 1, (2,)))", ValueError, "heap_index must be below 1"),
    ("Nim().play([3], Move(10**30, 1, (2,)))", ValueError, "heap_index must be below 1"),
    ("Nim().play([3], Move(-1, 1, (2,)))", ValueError, "heap_index"),
    ("Nim().play([3], Move(0, 1.0, (2,)))", TypeError, "move.take"),
    ("Nim().play([3], Move(0, 3, (0,)))", ValueError, "move.leaves"),
    ("Nim().play([3], Move(0, 2, (2,)))", ValueError, "legal"),
    ("Nim().play([3], Move(0, 10**5000, ()))", ValueError, "legal"),
    ("Octal('.77').play([7], Move(0, 1, (4, 2)))", ValueError, "legal"),
    ("Nim(misere=True).grundy(1)", ValueError, r"normal\(\)"),
    ("Nim(misere=True).value([1])", ValueError, r"normal\(\)"),
    ("Nim(misere=True).grundy_values(1)", ValueError, r"normal\(\)"),
    ("Nim(misere=True).moves_to([1], 0)", ValueError, r"normal\(\)"),
    ("Nim(misere=True).count_losing(1, 1)", ValueError, r"normal\(\)"),
    ("Nim().count_losing(1, 1, ordered=1)", TypeError, "ordered"),
    ("Nim(misere=True).period()", ValueError, r"normal\(\)"),
    ("Subtraction([])", ValueError, "takes must not be empty"),
    ("Subtraction([1, 0])", ValueError, r"takes\[1\] must be 1 or more"),
    ("Subtraction([1.5])", TypeError, "takes"),
    ("Subtraction(3)", TypeError, "takes"),
    ("Subtraction('square')", ValueError, "takes .* 'squares'"),
    ("Octal(0.77)", TypeError, "code"),
    ("Octal('77')", ValueError, "code must have a point.* 'kayles'"),
    ("Octal('')", ValueError, "code"),
    ("Octal('.')", ValueError, "code must have a digit"),
    ("Octal('1.7')", ValueError, "code must have 0 or 4"),
    ("Octal('0.78')", ValueError, "code must have only the digits 0 to 7"),
    ("Octal('0.7.7')", ValueError, "code"),
    ("Octal('0.\\ud800')", ValueError, "code"),
    ("HeapGame([(1,)])", TypeError, "options"),
    ("HeapGame(lambda heap: [(heap,)]).wins([3])", ValueError, r"smaller .* options\(3\) leaves 3"),
    ("HeapGame(lambda heap: [(heap - 2,)]).wins([3])", ValueError, r"options\(1\) leaves -1"),
    ("HeapGame(lambda heap: [(9,)], misere=True).wins([3])", ValueError, "options"),
    ("HeapGame(lambda heap: [heap - 1]).wins([3])", TypeError, "options must be a tuple"),
    ("HeapGame(lambda heap: [(0.5,)]).moves([3])", TypeError, "options"),
    ("HeapGame(lambda heap: None).wins([3])", TypeError, "options"),
]


@pytest.mark.parametrize(("source", "error", "message"), BAD, ids=[bad[0] for bad in BAD])
def test_bad_input_is_named(source, error, message):
    with pytest.raises(error, match=message):
        eval(source, {**vars(outlast), "np": np})


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("kind", [HeapGame, Subtraction])
@pytest.mark.parametrize("raised", [TypeError("mine"), outlast.LimitError("mine"), SystemExit()])
def test_an_exception_in_a_function_passes_unchanged_and_does_no_harm(kind, misere, raised):
    pending = [raised]

    def rule(number):
        if number == 25 and pending:
            raise pending.pop()
        return [(number - 1,)] if kind is HeapGame else number == 1

    game = kind(rule, misere=misere)
    with pytest.raises(type(raised)) as caught:
        game.wins([40])
    assert caught.value is raised
    assert game.wins([40]) is misere


@pytest.mark.parametrize("kind", [HeapGame, Subtraction])
def test_a_function_is_asked_once_about_each_number_and_no_further(kind):
    asked, answer = [], bool if kind is Subtraction else list
    game = kind(lambda it: answer(asked.append(it) or [(it - 1,)]), misere=True).normal()
    for heap in (5, 3000, 20, 3001):
        game.grundy(heap)
    assert sorted(asked) == list(range(1, 3002))
