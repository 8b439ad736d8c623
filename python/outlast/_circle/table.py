"""The survivors of many games under one work limit, for tables, pictures and searches."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextvars import Context
from random import Random
from typing import Any

from outlast._circle.batch import survivor_array
from outlast._circle.rules import RULES
from outlast._native import read_items, require, survivor
from outlast._support.limits import LimitError, account, current, limits, one_account

Rules = Mapping[str, Any]
# Tells a progress bar how many more are done.
Advance = Callable[[int], object]

_COUNTS = ("step", "skip", "hit")

# What Python spends on asking for one game.
GAME_STEPS = 500

# From here on an array saves more time than importing NumPy takes.
ARRAY_FROM = 10_000
# The same in players of all games, where a game may cost a step for each of them.
_ARRAY_FROM_PLAYERS = 10**6
# A game is priced by what the core says when it refuses it under this limit.
_TRIAL_STEPS = 10**5
_CHEAP_GAMES_IN_A_ROW = 20
_SAMPLE = 32


def survivor_table(
    sizes: Any, columns: Sequence[Rules], advance: Advance = lambda done: None
) -> list[Any]:
    """For each set of rules, the survivors of a range, list or array of sizes.

    Each column is a list or an array. `advance` hears how many more games are done.
    """
    least, most = ends(sizes)
    by_array = [most < 2**63 and _array_pays(len(sizes), most, one) for one in columns]
    # `survivor` takes a count that varies only as a list.
    columns = [{name: _listed(name, rule) for name, rule in one.items()} for one in columns]
    singly = [rules for rules, batched in zip(columns, by_array, strict=True) if not batched]
    if singly:
        refuse_early(sizes, singly)
    table: list[Any] = []
    with one_account():
        require(work=GAME_STEPS * len(sizes) * len(singly))
        for rules, batched in zip(columns, by_array, strict=True):
            if batched:
                table.append(survivor_array(sizes, **rules))
                advance(len(sizes))
                continue
            if least < most:
                # A rule that does not fit fails here, and not at the end.
                _price(least, rules, _TRIAL_STEPS)
            seats = []
            # The largest usually comes last, and should be refused first.
            for n in reversed(sizes):
                seats.append(survivor(n, **rules))
                advance(1)
            table.append(seats[::-1])
    return table


def ends(sizes: Any) -> tuple[int, int]:
    """The least and the largest of a range, list or array."""
    if hasattr(sizes, "ndim"):
        return int(sizes.min()), int(sizes.max())
    candidates = (sizes[0], sizes[-1]) if isinstance(sizes, range) else sizes
    return min(candidates), max(candidates)


class Pace:
    """Refuses a job whose games grow dearer, once those so far show that it is over the limit."""

    def __init__(self) -> None:
        self._account = account()
        self._before, self._allowed = self._account[0], current().work

    def check(self, done: int, total: int) -> None:
        """Takes note that `done` of `total` games are played."""
        spent = self._account[0] - self._before
        rest = spent * (min(total - done, 10**100) / done)
        # The first games say little, and one of them may yet end the job.
        if spent > self._allowed / 100 and self._account[0] + rest > self._allowed:
            require(work=rest)


def fit_array(rules: Rules) -> bool:
    """Whether `survivor_array` takes these rules, and reads them as `survivor` does."""
    plain = all(isinstance(value, int | str | None) for value in rules.values())
    return plain and all(name in RULES and RULES[name].batch for name in rules)


def _array_pays(games: int, most: int, rules: Rules) -> bool:
    is_named = any(isinstance(rules.get(name), str) for name in (*_COUNTS, "walk"))
    is_dear = is_named and games >= 100 and games * most >= _ARRAY_FROM_PLAYERS
    return (games >= ARRAY_FROM or is_dear) and fit_array(rules)


def _listed(name: str, rule: Any) -> Any:
    is_array = name in _COUNTS and getattr(rule, "ndim", 0) > 0
    return read_items(name, "integers", rule) if is_array else rule


def refuse_early(sizes: Any, columns: Sequence[Rules]) -> None:
    """Refuses every size under every set of rules, the dearest last, if that is too much work.

    The account alone would refuse them only after minutes. Pricing stops where the rest look cheap.
    """
    count, allowed = len(sizes) * len(columns), current().work
    total, cheap, has_unknown = 0.0, 0, False
    games = ((n, rules) for n in reversed(sizes) for rules in reversed(columns))
    for place, (n, rules) in enumerate(games):
        price = _price(n, rules, _TRIAL_STEPS)
        has_unknown |= price == _TRIAL_STEPS
        cheap = cheap + 1 if total + price * (count - place) <= allowed else 0
        total += price
        if total > allowed:
            require(work=total)
        if cheap == _CHEAP_GAMES_IN_A_ROW:
            break
    if has_unknown and count >= 10 * _SAMPLE and allowed < math.inf:
        _refuse_by_sample(sizes, columns, allowed)


def _refuse_by_sample(sizes: Any, columns: Sequence[Rules], allowed: float) -> None:
    """For games that have no estimate: refuses them if a few take twice their share of the work."""
    count, total, draw = len(sizes) * len(columns), 0.0, Random(0)
    # One very dear game must neither take long nor speak for all.
    most = 8 * allowed / count
    for _ in range(_SAMPLE):
        total += min(_price(draw.choice(sizes), draw.choice(columns), most), most)
        if total / _SAMPLE * count > 2 * allowed:
            require(work=total / _SAMPLE * count)


def _price(n: int, rules: Rules, most: float) -> float:
    """The steps that a game takes. If that is over `most`, the core's estimate, or else `most`."""

    def trial(memory: float) -> float:
        try:
            with limits(work=most, memory=memory), one_account():
                survivor(n, **rules)
                return account()[0]
        except LimitError as error:
            if error.resource == "memory":
                raise
            return error.needed or most

    # Apart from the caller's account, whose steps would be part of the figure.
    return Context().run(trial, current().memory)
