"""The games that `identify` and `recognize` try, and the loop that drops those that do not fit."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, get_args

from outlast import HeapGameBase, Josephus
from outlast._circle.table import GAME_STEPS, refuse_early
from outlast._circle.types import CountName, Walk
from outlast._families import HEAP_FAMILIES, family_of
from outlast._native import require
from outlast.research._sequences.questions import SURVIVOR
from outlast.research._sequences.shapes import Demands, Question, Rules, Sizes

MAX_SKIP = 100
MAX_HIT = 5
MAX_LIVES = 5
MAX_PATTERN = 8
WALKS = [walk for walk in get_args(Walk) if walk != "circle"]
# Smaller games tell few rules apart, and larger ones are dear.
_TELLING = range(7, 24)


def meeting(
    question: Question, demands: Demands, left: list[Rules], bases: Sequence[int] = (1,)
) -> list[Rules]:
    """The games that meet every demand. Each is dropped at the first that it fails.

    Survivors may be demanded in either of the `bases`, and a game then gets the one that fits.
    """
    priced = _TELLING.stop // 2
    for n, wanted in sorted(demands, key=_turn):
        if not left or not bases:
            return []
        if question is SURVIVOR and n > 2 * priced:
            refuse_early([n], sorted(left, key=_dearness))
            priced = n
        require(work=GAME_STEPS * len(left))
        if 0 in bases:
            # One play says which base, if either, would make the survivor this term.
            needed = ((rules, wanted + 1 - SURVIVOR.one(n, rules)) for rules in left)
            left = [one if base else {**one, "base": 0} for one, base in needed if base in bases]
            bases = (1,)
        else:
            left = question.meeting(left, n, wanted)
    return left


def _dearness(rules: Rules) -> tuple[int, int]:
    """A large game costs most with many lives under a long round."""
    skip = rules.get("skip", rules.get("step"))
    return rules.get("lives", 1), skip if isinstance(skip, int) else 0


def _turn(demand: tuple[int, Any]) -> tuple[bool, bool, bool]:
    """Cheap games first. Few lists have a given size, so to have one says more than to lack it."""
    n, wanted = demand
    return n >= _TELLING.stop, wanted is False, n < _TELLING.start and wanted is not False


def games_for(question: Question, terms: list[int], demands: Demands) -> list[Rules]:
    """The games that `recognize` tries."""
    if question.of_heaps:
        return _heaps(question, demands, terms[-1] if isinstance(question, Sizes) else 0)
    return circles(with_count=not question.sets_step)


def fixed_rules() -> list[Rules]:
    """The rules that `identify` tries, with seats from 1."""
    counts: list[Rules] = [{"step": skip + 1} for skip in range(MAX_SKIP + 1)]
    for hit, skip in itertools.product(range(2, MAX_HIT + 1), range(MAX_SKIP + 1)):
        counts.append({"skip": skip, "hit": hit})
    counts += [{**count, "hit_first": True} for count in counts]
    counts += [{"pattern": pattern} for pattern in _patterns()]
    more_lives = range(2, MAX_LIVES + 1)
    return counts + [{**count, "lives": lives} for lives in more_lives for count in counts]


def _patterns() -> Iterator[str]:
    """The patterns that are neither a shorter one repeated nor a count that `fixed_rules` has."""
    for length in range(3, MAX_PATTERN + 1):
        for pattern in map("".join, itertools.product("UD", repeat=length)):
            blocks = len(list(itertools.groupby(pattern)))
            is_count = blocks <= 2 and pattern.count("D") <= MAX_HIT
            if not is_count and pattern not in (pattern * 2)[1:-1]:
                yield pattern


def complexity(rule: Rules) -> tuple[int, int, int]:
    """Fewest options first, where a pattern counts as three; then fewest lives, shortest round."""
    if "game" in rule:
        return _heap_complexity(rule["game"])
    pattern = rule.get("pattern", "")
    amounts = (rule.get(name, 0) for name in ("step", "skip", "hit"))
    # A named count ranks among the small steps.
    round_length = len(pattern) + sum(5 if isinstance(one, str) else one for one in amounts)
    return len(rule) + 2 * bool(pattern), rule.get("lives", 1), round_length


@cache
def circles(*, with_count: bool) -> list[Rules]:
    """The rules of `identify` and the named counts; and with one life, those on each walk."""
    if not with_count:
        plain = [dict(rules) for rules in circles(with_count=True) if rules.get("step") == 2]
        return [rules for rules in plain if rules.pop("step") and _is_game({**rules, "step": 3})]
    named = [{rule: name} for name in get_args(CountName) for rule in ("step", "skip", "hit")]
    counts = [*fixed_rules(), *named, *({**count, "hit_first": True} for count in named)]
    walks = ({**count, "walk": walk} for walk in WALKS for count in counts if "lives" not in count)
    return sorted([*counts, *filter(_is_game, walks)], key=complexity)


def _is_game(rules: Rules) -> bool:
    try:
        Josephus(2, **rules)
    except ValueError:
        return False
    return True


def _heaps(question: Question, demands: Demands, largest_losing: int) -> list[Rules]:
    """The heap games, but for those of a search that fail the demands on the smallest heaps."""

    def sift(games: list[HeapGameBase], heap: int) -> list[HeapGameBase]:
        own = [demand for demand in demands if demand[0] == heap]
        return [rules["game"] for rules in meeting(question, own, [{"game": it} for it in games])]

    plays = [(family, False) for family in HEAP_FAMILIES]
    if isinstance(question, Sizes):
        plays += [(family, True) for family in HEAP_FAMILIES if not family.splits]
    games = [family.game(value, misere) for family, misere in plays for value in family.candidates]
    games += [game for family in HEAP_FAMILIES for game in family.search(sift, largest_losing)]
    return [{"game": game} for game in games]


def _heap_complexity(game: HeapGameBase) -> tuple[int, int, int]:
    """Comparable with a circle's: how much it takes to state the game, and then its size."""
    family = family_of(game)
    parts, size = family.extent(family.value(game))
    return 1 + game.misere + (parts > 1) + (parts > 3), 1, parts + size
