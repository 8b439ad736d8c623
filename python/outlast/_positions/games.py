"""The games over whole positions. They differ only in how their rules are given."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Never, SupportsIndex, TypeVar, cast

from outlast._native import ClassicSolver, PositionSolver, read_flag, read_integer
from outlast._positions.base import PositionGameBase
from outlast._positions.tables import Numbers, TabledGame
from outlast._support.guesses import hiding_more, position_as_rules, spread_out
from outlast._support.labels import refuse_frame

Position = TypeVar("Position", bound=Hashable)


class Wythoff(TabledGame[tuple[int, int]]):
    """In the position `(a, b)`, take any number from one heap, or as many from both.

    A player who cannot move loses; with `misere=True` that player wins. Winners and winning moves
    cost a few square roots, for heaps of any size.

    >>> from outlast import Wythoff
    >>> Wythoff().winning_move((10**20, 10**20 + 3))
    (4, 7)
    """

    __module__ = "outlast"
    __slots__ = ()

    @hiding_more
    def __init__(self, *more: Never, misere: bool = False) -> None:
        if more:
            raise position_as_rules("Wythoff", more)
        self._define(ClassicSolver("Wythoff"), misere)


class FibonacciNim(PositionGameBase[Numbers, tuple[int, int]]):
    """In the position `(heap, most)`, take t of 1 to `most`, which leaves `(heap - t, 2 * t)`.

    The usual game, whose first move may take all but one token, begins at `(heap, heap - 1)`.
    Winners and winning moves cost the square of the heap's number of digits.

    >>> from outlast import FibonacciNim
    >>> [heap for heap in range(2, 40) if not FibonacciNim().wins((heap, heap - 1))]
    [2, 3, 5, 8, 13, 21, 34]
    """

    __module__ = "outlast"
    __slots__ = ()

    @hiding_more
    def __init__(self, *more: Never, misere: bool = False) -> None:
        if more:
            raise position_as_rules("FibonacciNim", more)
        self._define(ClassicSolver("FibonacciNim"), misere)


class MooresNim(TabledGame[tuple[int, ...]]):
    """Take from 1 to `max_heaps` heaps, any number from each. A position is a tuple of heaps.

    The winner and one winning move cost a pass over the heaps' bits, for heaps of any size.

    >>> from outlast import MooresNim
    >>> MooresNim(2).wins((7, 7, 7)), MooresNim(2).winning_move((3, 5, 7))
    (False, (3, 3, 3))
    """

    __module__ = "outlast"
    __slots__ = ()

    def __init__(self, max_heaps: SupportsIndex, *, misere: bool = False) -> None:
        most = read_integer("max_heaps", max_heaps)
        self._define(ClassicSolver("MooresNim", most), misere, most)

    @property
    def max_heaps(self) -> int:
        """The most heaps that one move may take from."""
        return cast(int, self._arguments[0])


class VectorGame(TabledGame[tuple[int, ...]]):
    """A move subtracts one of the vectors in `takes` from the heaps. A position is a tuple.

    `takes` is a string of vectors, or tuples of integers and strings. An entry is a sum such as
    `3`, `k`, `2k+1` or `i+j`, and within one vector a letter stands for any number from 0 up.
    Taking nothing is no move. Every question but `moves` goes through all smaller positions, at
    billions a second for winners, and holds only as many as a move reaches back.

    >>> from outlast import VectorGame
    >>> VectorGame("(k,0) (0,k) (k,k)").winning_moves((10, 13))
    [(4, 7), (8, 13), (10, 6)]
    >>> VectorGame([(1, 2), ("2n + 1", 0)])
    VectorGame('(2k+1,0) (1,2)')
    """

    __module__ = "outlast"
    __slots__ = ()

    @hiding_more
    def __init__(
        self,
        takes: str | Iterable[Iterable[SupportsIndex | str]],
        *more: Never,
        misere: bool = False,
    ) -> None:
        if more:
            raise TypeError(
                "VectorGame() takes all its vectors as one argument, as in "
                "VectorGame([(1, 2), (2, 1)]) or VectorGame('(k,0) (0,k)')"
            )
        refuse_frame("takes", takes, "rows, such as frame.to_numpy()")
        solver, text = ClassicSolver.vectors(takes)
        self._define(solver, misere, text)

    @property
    def takes(self) -> str:
        """The vectors, in a standard order and with standard letters."""
        return cast(str, self._arguments[0])


class PositionGame(PositionGameBase[Position, Position]):
    """Any game: `options(position)` yields the positions that one move can leave.

    A position is anything hashable. The function must give the same answer every time, and an
    exception inside it reaches the caller unchanged. The search has no limit on its depth, and
    the game keeps every position that it has finished. If the search meets a cycle, it lists all
    that play can reach, and a position may be a draw.

    `parts(position)` may yield the independent parts of a position, which are then solved apart
    by their Grundy values. Then `misere=True`, a cycle and `remoteness` are each a `ValueError`.

    Positions that are equal are one position. Their memory is estimated from a sample of them.

    >>> from outlast import PositionGame
    >>> def chomp(rows):
    ...     for row, length in enumerate(rows):
    ...         for left in range(row == 0, length):
    ...             yield rows[:row] + tuple(min(left, other) for other in rows[row:])
    >>> PositionGame(chomp).winning_moves((5, 5, 5))
    [(5, 5, 3)]
    """

    __module__ = "outlast"
    __slots__ = ()

    _solver: PositionSolver

    def __init__(
        self,
        options: Callable[[Position], Iterable[Position]],
        *,
        parts: Callable[[Position], Iterable[Position]] | None = None,
        misere: bool = False,
    ) -> None:
        if read_flag("misere", misere) and parts is not None:
            raise ValueError("parts is for normal play: with misere=True, parts have no values")
        keywords: dict[str, Any] = {} if parts is None else {"parts": parts}
        self._define(PositionSolver(options, parts), misere, options, **keywords)

    def _key(self) -> tuple[object, ...]:
        # Each function stands alone, since it need not be hashable.
        return type(self), *self._arguments, self._keywords.get("parts"), self._misere

    def remoteness(self, position: Position) -> int | None:
        """How many moves remain if the winner hurries and the loser delays; `None` for a draw.

        It costs every move of every position that can be reached, and the game keeps them all.

        >>> from outlast import PositionGame
        >>> PositionGame(lambda heap: range(max(heap - 3, 0), heap)).remoteness(21)
        11
        """
        return self._solver.remoteness(position, self._misere)

    @hiding_more
    def best_move(self, position: Position, *more: Never) -> Position | None:
        """A winning move; failing that, one that draws; failing that, a legal one.

        It is `None` only where there is no move, and costs as much as `winning_move`.

        >>> from outlast import PositionGame
        >>> moves = {"a": ["b", "a"], "b": ["end"], "end": []}
        >>> PositionGame[str](lambda at: moves[at]).best_move("a")
        'a'
        """
        if more:
            raise spread_out("best_move", (position, *more))
        move: Position | None = self._solver.best_move(position, self._misere)
        return move

    @property
    def options(self) -> Callable[[Position], Iterable[Position]]:
        """The function that lists the moves."""
        return cast("Callable[[Position], Iterable[Position]]", self._arguments[0])
