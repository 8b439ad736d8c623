"""The methods that all heap games share."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Never, SupportsIndex

from outlast._explain.heaps import Derivation, explain
from outlast._heaps import saved
from outlast._heaps.misere import Genus, Quotient
from outlast._heaps.two_players import SLOTS, TwoPlayerGame
from outlast._native import HeapGameBase as HeapPlay
from outlast._native import HeapSolver, read_flag, read_integer
from outlast._records import ArithmeticPeriod, Move, Period
from outlast._support.arrays import integer_array, integer_type
from outlast._support.files import FilePath
from outlast._support.guesses import hiding_more, spread_out
from outlast._support.progress import progress_bar
from outlast._support.text import brief

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, DTypeLike, NDArray

Heaps = Iterable[SupportsIndex]


class HeapGameBase(TwoPlayerGame[HeapSolver], HeapPlay):
    """The base class of the heap games, for annotations and `isinstance`.

    `heaps` is always a sequence or array of sizes, 0 or more each, of any size. A game keeps the
    Grundy values that it has computed. Asked about a large heap, it looks for its period as far as
    the work limit allows, and answers through it or raises `LimitError`.

    An integer array is read where it lies, unless it is strided or byte-swapped. A game keeps its
    values and its quotient even after an error or Ctrl-C, and shares them with its `normal()` and
    among threads. The exception is a long list from `grundy_values` for a few large takes, which is
    found again as fast as it could be copied.

    Two games are equal when they have the same class and the same rules, however those were
    written. A game can be pickled if its function can.

    >>> from outlast import HeapGameBase, Nim
    >>> isinstance(Nim(), HeapGameBase)
    True
    """

    __module__ = "outlast"
    __slots__ = SLOTS

    def __init__(self) -> None:
        raise TypeError("HeapGameBase has no rules; HeapGame takes any rule as a function")

    def _define(self, solver: HeapSolver, misere: bool, *arguments: Any, **keywords: Any) -> None:
        super()._define(solver, misere, *arguments, **keywords)
        self._bind(solver, self._misere)

    def wins_array(self, positions: ArrayLike) -> NDArray[np.bool_]:
        """`wins` for many positions, as a NumPy `bool` array.

        `positions` is an integer array, or nested lists, whose last axis holds the heaps of a
        position; pad shorter ones with zeros. The result has the other axes. Beyond what `wins`
        costs for the largest heap, it takes a few nanoseconds a heap. In misère play that holds
        for Nim and subtraction games; the others are asked position by position.

        >>> from outlast import Nim
        >>> Nim().wins_array([[1, 2, 3], [3, 4, 5], [7, 7, 0]]).tolist()
        [False, True, False]
        """
        array = integer_array("positions", positions, widen=False)
        if not array.ndim:
            wanted = "an array with heaps along its last axis"
            raise TypeError(f"positions must be {wanted}, not one number")
        winners = self._solver.wins_array(array.ravel(), array.shape, self._misere)
        return winners.reshape(array.shape[:-1])

    @hiding_more
    def winning_moves(
        self, heaps: Heaps, limit: SupportsIndex | None = None, *more: Never
    ) -> list[Move]:
        """Every move that leaves the opponent a lost position, sorted; or the first `limit`.

        A huge heap that can be split has a huge number of them: give a `limit`.

        >>> from outlast import Nim
        >>> Nim(misere=True).winning_moves([1, 1, 5])
        [Move(heap_index=2, take=4, leaves=(1,))]
        """
        if more:
            raise spread_out("winning_moves", (heaps, limit, *more))
        return self._solver.winning_moves(heaps, self._misere, limit)

    def moves_to(
        self, heaps: Heaps, value: SupportsIndex, limit: SupportsIndex | None = None
    ) -> list[Move]:
        """The moves that leave a position of this Grundy value, sorted; or the first `limit`.

        Beside another game of that value, these are the winning moves in this one. It costs as
        much as `winning_moves`. Normal play only.

        >>> from outlast import Nim, Octal
        >>> Nim().moves_to([3, 4], Octal("kayles").value([5]))
        [Move(heap_index=0, take=3, leaves=())]
        """
        return self._in_normal_play("moves_to").moves_to(heaps, value, limit)

    @hiding_more
    def moves(self, heaps: Heaps, limit: SupportsIndex | None = None, *more: Never) -> list[Move]:
        """Every legal move, sorted; or the first `limit`. It needs no Grundy values.

        >>> from outlast import Octal
        >>> [move.leaves for move in Octal("kayles").moves([4])]
        [(1, 2), (3,), (1, 1), (2,)]
        """
        if more:
            raise spread_out("moves", (heaps, limit, *more))
        return self._solver.moves(heaps, limit)

    def play(
        self, heaps: Heaps, move: Move | tuple[SupportsIndex, SupportsIndex]
    ) -> tuple[int, ...]:
        """The position after `move`, which must be one of `moves(heaps)`.

        A pair `(heap_index, take)` stands for the one legal move that fits it. An emptied heap
        stays as 0, and the parts of a split heap take its place.

        >>> from outlast import Move, Octal
        >>> Octal("kayles").play([7, 2], Move(0, 1, (2, 4)))
        (2, 4, 2)
        >>> Octal("kayles").play([7, 2], (1, 2))
        (7, 0)
        """
        position = self._solver.play(heaps, move)
        if position is None:
            raise ValueError(f"move must be one of the legal moves(heaps), not {brief(move)}")
        return position

    def grundy(self, heap: SupportsIndex) -> int:
        """The Grundy value of one heap: the least value that no move leaves. Normal play only.

        >>> from outlast import Octal
        >>> Octal("kayles").grundy(10**18)
        1
        """
        # A call of `_in_normal_play` would be a fifth of the cost, here and in `value`.
        return (self._in_normal_play("grundy") if self._misere else self._solver).grundy(heap)

    @hiding_more
    def value(self, heaps: Heaps, *more: Never) -> int:
        """The XOR of the heaps' Grundy values, 0 when the mover loses. Normal play only.

        >>> from outlast import Nim
        >>> Nim().value([4, 6, 7])
        5
        """
        if more:
            raise spread_out("value", (heaps, *more))
        return (self._in_normal_play("value") if self._misere else self._solver).value(heaps)

    def grundy_values(
        self, count: SupportsIndex, *, dtype: DTypeLike = "int64", progress: bool = False
    ) -> NDArray[Any]:
        """The Grundy values of heaps 0 to `count - 1`, as a new NumPy array. Normal play only.

        `dtype` is an integer type; a value that does not fit it is a `ValueError`. `progress`
        shows a bar on standard error. Once a period is proved, the rest is filled from it.

        >>> from outlast import Subtraction
        >>> Subtraction([1, 3, 4]).grundy_values(7).tolist()
        [0, 1, 0, 1, 2, 3, 2]
        """
        solver = self._in_normal_play("grundy_values")
        kind, most = integer_type(dtype)
        with _bar(progress, count := read_integer("count", count, 0)):
            values = solver.grundy_values(count, kind.name, kind.itemsize, most)
        return (values if kind.isnative else values.byteswap(inplace=True)).view(kind)

    def period(self, limit: SupportsIndex = 1_000_000, *, progress: bool = False) -> Period | None:
        """The least period and preperiod, if at most `limit` heaps prove them. Normal play only.

        `None` means that none is proved, not that there is none. That is always so for infinite
        sets of takes, Grundy's game and `HeapGame`, which no theorem covers. The answer does not
        depend on earlier calls. `progress` shows a bar on standard error.

        Nim with a limit, and any other interval of takes, has its period by formula, whatever
        `limit` is.

        >>> from outlast import Octal
        >>> Octal("0.77").period(), Octal("0.77").period(limit=100)
        (Period(length=12, preperiod=71), None)
        """
        solver = self._in_normal_play("period")
        with _bar(progress, limit := read_integer("limit", limit, 0)):
            found = solver.period(limit)
        return Period(*found) if found else None

    def arithmetic_period(
        self, limit: SupportsIndex = 1_000_000, *, progress: bool = False
    ) -> ArithmeticPeriod | None:
        """As `period`, where the values may rise by a `saltus` with each period.

        It is least and proved, and `None` means that `limit` heaps prove nothing. It costs the
        values up to the first proof, and that proof. A hexadecimal game that has none reaches the
        work limit after some tens of thousands of heaps. Normal play only.

        >>> from outlast import Hexadecimal
        >>> Hexadecimal("0.28").arithmetic_period()
        ArithmeticPeriod(length=53, preperiod=1, saltus=16)
        """
        solver = self._in_normal_play("arithmetic_period")
        with _bar(progress, limit := read_integer("limit", limit, 0)):
            found = solver.arithmetic_period(limit)
        return ArithmeticPeriod(*found) if found else None

    def outcome_period(
        self, limit: SupportsIndex = 1_000_000, *, progress: bool = False
    ) -> Period | None:
        """The least period of who wins a single heap, if at most `limit` heaps prove it.

        It is for this game's own convention. Where heaps split, it costs `arithmetic_period`, or in
        misère play the `quotient`, and is `None` for a game that no theorem covers.

        >>> from outlast import Subtraction
        >>> game = Subtraction([4, 6, 11, 14])
        >>> game.outcome_period(), game.period()  # doctest: +ELLIPSIS
        (Period(length=17, ...), Period(length=34, ...))
        """
        with _bar(progress, limit := read_integer("limit", limit, 0)):
            found = self._solver.outcome_period(limit, self._misere)
        return Period(*found) if found else None

    def save_values(self, path: FilePath) -> None:
        """Write the Grundy values that the game has computed to a NumPy `.npz` file.

        The file is written whole or not at all, and takes one to four bytes a heap. Past the proof
        of a period no values are kept, and a formula needs none. A game that is given by a function
        is a `ValueError`, and so is saving while another call adds values.

        The format is version 1, with four arrays that are read without pickle:

        - `version` is 1.
        - `rules` is the class and its arguments, such as `Octal(0.6)` or `Subtraction(1,3,4)`.
        - `values` has the values from heap 0 on, as `|u1`, `<u2` or `<u4`.
        - `digest` is the SHA-256, in hexadecimal, of the version, the rules and that type, each
          ended by a line feed, and then the values' bytes. It finds accidents, not forgery.

        No period is stored: it is proved again.

        >>> from outlast import GrundysGame
        >>> game = GrundysGame()
        >>> game.grundy(999)
        5
        >>> game.save_values("grundy.npz")
        """
        saved.save(self, path)

    def load_values(self, path: FilePath) -> int:
        """Take up the values that `save_values` wrote for the same rules. Returns how many.

        It costs a few nanoseconds a value. A damaged file, or one of another game or of a later
        format, is a `ValueError` and changes nothing.

        >>> from outlast import Octal
        >>> game = Octal("officers")
        >>> _ = game.grundy_values(500)
        >>> game.save_values("officers.npz")
        >>> Octal("0.6").load_values("officers.npz")
        500
        """
        return saved.load(self, path)

    def losing_heaps(self, below: SupportsIndex) -> list[int]:
        """The single heaps under `below` that the mover loses.

        For an infinite set of takes this is far cheaper than the Grundy values.

        >>> from outlast import Subtraction
        >>> Subtraction("squares").losing_heaps(20)
        [0, 2, 5, 7, 10, 12, 15, 17]
        """
        return self._solver.losing_heaps(below, self._misere)

    @hiding_more
    def losing_positions(self, heaps: Heaps, *more: Never) -> list[tuple[int, ...]]:
        """All lost positions with each row from 0 up to its size in `heaps`.

        Each comes once, as a sorted tuple with its zeros, in a sorted list. The cost is the number
        of ways to set all rows but the longest.

        >>> from outlast import Nim
        >>> Nim().losing_positions([1, 2, 3])
        [(0, 0, 0), (0, 1, 1), (0, 2, 2), (1, 2, 3)]
        """
        if more:
            raise spread_out("losing_positions", (heaps, *more))
        return self._solver.losing_positions(heaps, self._misere)

    def count_losing(
        self, rows: SupportsIndex, most: SupportsIndex, *, ordered: bool = False
    ) -> int:
        """How many positions of `rows` heaps, each from 0 to `most`, the mover loses.

        Positions that differ only in their order count once, unless `ordered`. None is listed:
        beyond the Grundy values, the cost follows how many different values there are, and the
        length of the answer. Nim and intervals of takes go by formula. Normal play only.

        >>> from outlast import Nim
        >>> Nim().count_losing(4, 2), Nim().count_losing(4, 2, ordered=True)
        (6, 21)
        """
        return self._in_normal_play("count_losing").count_losing(rows, most, ordered)

    def quotient(self, up_to: SupportsIndex | None = None) -> Quotient:
        """The misère quotient of the positions with heaps up to `up_to`, whatever `misere` is.

        Without `up_to`, it is for the fewest heaps that prove `period` or `normal_above`; that is a
        `ValueError` except for an octal code or finitely many takes. The cost is polynomial in the
        order and the heaps. An infinite quotient, or finding no proof, ends with `LimitError`.

        >>> from outlast import Octal
        >>> q = Octal("kayles").quotient(168)
        >>> q.order, len(q.losing), q.period, q.normal_above
        (40, 9, Period(length=12, preperiod=71), 25)
        """
        found = self._solver.quotient(up_to)
        found["period"] = found["period"] and Period(*found["period"])
        return Quotient(**found)

    @hiding_more
    def genus(self, heaps: Heaps, *more: Never) -> Genus:
        """Conway's genus of a position, whatever `misere` is.

        For Nim and subtraction games it costs the Grundy values. Other games are searched, which
        reaches about 100 tokens where heaps split. A heap of a `HeapGame` may be huge if play can
        reach few others.

        >>> from outlast import Octal
        >>> print(Octal("0.07").genus([10]))
        3^1431
        """
        if more:
            raise spread_out("genus", (heaps, *more))
        found = self._solver.genus(heaps)
        return Genus(found[0], found[1:])

    @hiding_more
    def explain(self, heaps: Heaps, *more: Never) -> str:
        """At most a page of text that says who wins, why, and by which move.

        It is a `str`, which a notebook shows as it prints.

        >>> from outlast import Nim
        >>> "3 2 1" in Nim().explain([4, 6, 7])
        True
        """
        if more:
            raise spread_out("explain", (heaps, *more))
        return explain(Derivation(**self._solver.derivation(heaps, self._misere)))


def _bar(progress: bool, total: int) -> AbstractContextManager[object]:
    return progress_bar(total, "heaps", read_flag("progress", progress), follows=True)
