"""The recurrences of a feline game."""

from __future__ import annotations

import bisect
import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Never, SupportsIndex, TypeVar

from outlast import _native
from outlast._circle.types import Integers
from outlast._explain.formulas import LATEX, TEXT, Game, Style, formula, legend, names
from outlast._records import _Record
from outlast._support.guesses import hiding_more, unknown_keyword
from outlast._support.text import WIDTH, Readable, brief

if TYPE_CHECKING:
    from fractions import Fraction


class _Formulas(_Record, Readable):
    """A record that prints as formulas."""

    # The rule that they were derived for. It is no field: it only lets them call that rule F.
    _rule: Game | None = None

    def _parts(self) -> tuple[Sequence[Reduction], str]:
        """Its cases, and a last sentence."""
        raise NotImplementedError

    def _lines(self, style: Style) -> tuple[list[tuple[str, str]], list[str]]:
        cases, last = self._parts()
        called = names(self._rule, [(case.pattern, case.lives) for case in cases], style)
        equations = [formula(case, "F", called[case.pattern, case.lives], style) for case in cases]
        notes = [legend(name, game, style) for game, name in called.items()]
        return equations, notes + [style.words.format(last)] * bool(last)

    def __str__(self) -> str:
        equations, notes = self._lines(TEXT)
        lines = [*map(" = ".join, equations), *[""] * (len(equations) > 1), *notes]
        wrapper = textwrap.TextWrapper(WIDTH, subsequent_indent="    ", break_long_words=False)
        return "\n".join(map(wrapper.fill, lines))

    def _repr_latex_(self) -> str:
        equations, notes = self._lines(LATEX)
        lines = [*map(" &= ".join, equations), *(f"&{note}" for note in notes)]
        return "\\begin{align*}\n" + " \\\\\n".join(lines) + "\n\\end{align*}"


@dataclass(frozen=True, repr=False)
class Reduction(_Formulas):
    """If n leaves `residue` on division by `modulus`, play comes to a game with this `pattern`,
    among the players in `seats`, who have `lives` each. The seats count from 1, and repeat every
    `modulus`. `str` gives the formula, and a notebook shows it typeset.

    >>> from outlast import reductions, survivor
    >>> case = reductions(skip=1, hit=2, lives=2).cases[1]
    >>> case
    Reduction(modulus=3, residue=1, seats=(1, 3), lives=1, pattern='DUD')
    >>> x = survivor(case.players(100), pattern=case.pattern, lives=case.lives)
    >>> case.seat(x) == survivor(100, skip=1, hit=2, lives=2)
    True
    """

    __module__ = "outlast"

    modulus: int
    residue: int
    seats: tuple[int, ...]
    lives: int
    pattern: str

    def players(self, n: SupportsIndex) -> int:
        """How many of `n` players are left for that game, for an n of this case. If none is, the
        case says nothing about n.

        >>> from outlast import Reduction
        >>> Reduction(3, 1, (1, 3), 1, "DUD").players(100)
        67
        """
        periods, rest = divmod(n := _native.read_integer("n", n), self.modulus)
        if n < 0 or rest != self.residue:
            raise ValueError(f"n must be {self.modulus}k + {self.residue} here, not {brief(n)}")
        return periods * len(self.seats) + bisect.bisect(self.seats, rest)

    def seat(self, x: SupportsIndex) -> int:
        """The seat of the x-th of them, from 1.

        >>> from outlast import Reduction
        >>> Reduction(3, 1, (1, 3), 1, "DUD").seat(4)
        6
        """
        if (x := _native.read_integer("x", x)) < 1:
            raise ValueError(f"x must be at least 1, not {brief(x)}")
        periods, rest = divmod(x - 1, len(self.seats))
        return periods * self.modulus + self.seats[rest]

    def _parts(self) -> tuple[Sequence[Reduction], str]:
        return [self], ""


@dataclass(frozen=True, repr=False)
class Reductions(_Formulas):
    """The recurrences of one rule. `str` gives the formulas, and a notebook shows them typeset.

    - `cases`: each a `Reduction`, sorted by modulus and residue. No n falls under two.
    - `covered`: the share of all n that fall under one.
    - `complete`: whether every n does, here and in every game that the cases lead to. The rule is
      then solved.

    >>> from outlast import reductions
    >>> found = reductions(4, lives=2)
    >>> found.covered, found.complete
    (Fraction(3, 4), False)
    """

    __module__ = "outlast"

    cases: tuple[Reduction, ...]
    covered: Fraction
    complete: bool

    def _parts(self) -> tuple[Sequence[Reduction], str]:
        if self.complete:
            last = "Every n is covered, in these games too: the rule is solved."
        elif self.covered == 1:
            last = "Every n is covered, but not in all the games that these lead to."
        elif self.cases:
            last = f"These cover {self.covered} of all n."
        else:
            last = "No recurrence was found. A larger modulus may have one."
        return self.cases, last


_Kind = TypeVar("_Kind", bound=_Formulas)


@hiding_more
def reductions(
    step: SupportsIndex | Integers | None = None,
    *,
    skip: SupportsIndex | Integers | None = None,
    hit: SupportsIndex | Integers = 1,
    pattern: str | None = None,
    lives: SupportsIndex = 1,
    max_modulus: SupportsIndex = 1000,
    **more: Never,
) -> Reductions:
    """The recurrences for the survivor under one rule, each proved for a whole class of n.

    The count is as for `Josephus`, and must repeat and skip somebody. Everybody has `lives`, of any
    size. A class whose modulus would pass `max_modulus` stays open. The cost grows with the square
    of that number, and is about a millisecond by default.

    >>> from outlast import reductions
    >>> print(reductions(skip=1, hit=2, lives=2).cases[0])
    F(3k) = 3 F(k) - 2
    F(n) is the survivor with 2 lives and pattern UDD.
    """
    from fractions import Fraction

    if more:
        raise unknown_keyword(*more)
    lives = _native.read_integer("lives", lives)
    circle = _native.Josephus(1, step, skip=skip, hit=hit, pattern=pattern, lives=lives)
    own, found, complete = circle.reductions(max_modulus)

    def of_this_rule(record: _Kind) -> _Kind:
        vars(record)["_rule"] = (own, lives) if own else None
        return record

    cases = tuple(of_this_rule(Reduction(*case)) for case in found)
    moduli = Counter(case.modulus for case in cases)
    covered = sum((Fraction(count, modulus) for modulus, count in moduli.items()), Fraction())
    return of_this_rule(Reductions(cases, covered, complete))


reductions.__module__ = "outlast"
