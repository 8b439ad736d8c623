"""The methods that all games over whole positions share."""

from typing import Generic, Literal, Never, SupportsIndex, TypeVar

from outlast._heaps.two_players import SLOTS, TwoPlayerGame
from outlast._native import ClassicSolver, PositionSolver
from outlast._support.guesses import hiding_more, spread_out
from outlast._support.text import brief

# A position as it may be given, and as it comes back.
Given = TypeVar("Given")
Position = TypeVar("Position")


class PositionGameBase(TwoPlayerGame[ClassicSolver | PositionSolver], Generic[Given, Position]):
    """A game in which a move is the next position itself."""

    __slots__ = SLOTS

    @hiding_more
    def wins(self, position: Given, *more: Never) -> bool:
        """Whether the player to move wins, when both play their best.

        It comes from a formula, for numbers of any size. But a `VectorGame` goes through all
        smaller positions, and a `PositionGame` is searched. A draw is a `ValueError`.

        >>> from outlast import Wythoff
        >>> Wythoff().wins((3, 5)), Wythoff().wins((10**30, 10**30))
        (False, True)
        """
        if more:
            raise spread_out("wins", (position, *more))
        wins = self._solver.wins(position, self._misere)
        if wins is None:
            raise ValueError(
                f"{brief(position)} is a draw, which neither player wins; "
                "outcome() gives 'win', 'loss' or 'draw'"
            )
        return wins

    @hiding_more
    def outcome(self, position: Given, *more: Never) -> Literal["win", "loss", "draw"]:
        """What best play brings the player to move. It costs as much as `wins`.

        Only a `PositionGame` can be a draw: both players then keep play going for ever.

        >>> from outlast import PositionGame, Wythoff
        >>> Wythoff().outcome((3, 5)), PositionGame[int](lambda at: [at]).outcome(0)
        ('loss', 'draw')
        """
        if more:
            raise spread_out("outcome", (position, *more))
        wins = self._solver.wins(position, self._misere)
        return "draw" if wins is None else "win" if wins else "loss"

    @hiding_more
    def grundy(self, position: Given, *more: Never) -> int:
        """The Grundy value: the least value that no move leaves. Normal play only.

        It goes through every position that can be reached, and a loop of calls costs little more
        than the largest. A cycle among those positions is a `ValueError`.

        >>> from outlast import Wythoff
        >>> [Wythoff().grundy((3, heap)) for heap in range(8)]
        [3, 4, 5, 6, 2, 0, 1, 9]
        """
        if more:
            raise spread_out("grundy", (position, *more))
        return self._in_normal_play("grundy").grundy(position)

    @hiding_more
    def moves(
        self, position: Given, limit: SupportsIndex | None = None, *more: Never
    ) -> list[Position]:
        """Every position that one move leaves, each once; or the first `limit`.

        They are sorted, but a `PositionGame` keeps the order of its `options`.

        A next position keeps the order of the heaps, and their zeros.

        >>> from outlast import Wythoff
        >>> Wythoff().moves((1, 2))
        [(0, 1), (0, 2), (1, 0), (1, 1)]
        """
        if more:
            raise spread_out("moves", (position, limit, *more))
        return self._solver.moves(position, limit)

    @hiding_more
    def winning_moves(
        self, position: Given, limit: SupportsIndex | None = None, *more: Never
    ) -> list[Position]:
        """Those of `moves` that the opponent loses; or the first `limit` of them.

        They come from a formula, for numbers of any size. But in Moore's Nim they cost the number
        of ways to move in all heaps except one; in a `VectorGame` twice as much as `wins`; and a
        `PositionGame` is searched.

        With a `limit`, a few heaps of Moore's Nim may have any size.

        >>> from outlast import Wythoff
        >>> Wythoff().winning_moves((10, 13))
        [(4, 7), (8, 13), (10, 6)]
        """
        if more:
            raise spread_out("winning_moves", (position, limit, *more))
        return self._solver.winning_moves(position, self._misere, limit)

    @hiding_more
    def winning_move(self, position: Given, *more: Never) -> Position | None:
        """The first of `winning_moves`, or `None`. It costs about as much as `wins`.

        In Moore's Nim, and where play can go round, it may be another of them: always following
        it ends in a win. In misère play a player with no move has won, and gets `None` too.

        >>> from outlast import FibonacciNim
        >>> FibonacciNim().winning_move((20, 4))
        (18, 4)
        """
        if more:
            raise spread_out("winning_move", (position, *more))
        move: Position | None = self._solver.winning_move(position, self._misere)
        return move
