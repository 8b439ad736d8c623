"""One seat of a huge feline game: how fast, how far, and how many games are answered."""

import itertools
import random
import sys
from collections.abc import Iterator
from functools import partial

from bench_circle import peak_bytes
from harness import by, call, cpu_time, heading, race, row, side_by_side
from outlast import Josephus, LimitError, reductions, survivor
from outlast._support.limits import forcing

SAMPLE = 100
MANY = 10**18


def games(size: int, many_lives: bool = False) -> Iterator[Josephus[int]]:
    """Random games with hit and skip up to 8, and from `size` to twice as many players."""
    draw = random.Random(size)
    for _ in range(SAMPLE):
        n, lives = draw.randrange(size, 2 * size), MANY if many_lives else draw.randint(2, 10)
        yield Josephus(n, skip=draw.randint(1, 8), hit=draw.randint(1, 8), lives=lives)


def plainly(game: Josephus[int], longest: int = 10**6) -> int:
    return call("repeating_lives", "survivor", game.n, game.hit, game.skip, game.lives, longest)


def speed() -> None:
    heading("Huge feline games against an array of one period in Rust (times as fast)")
    for many_lives, words in (False, "2 to 10"), (True, "10^18"):
        solved = [game for game in games(10**18, many_lives) if plainly(game)]
        race(
            f"{len(solved)} games near 10^18, {words} lives",
            lambda solved=solved: [game.survivor() for game in solved],
            "the array",
            lambda solved=solved: [*map(plainly, solved)],
            at_least=1,
        )
    for game in Josephus(10**12 + 1, skip=3, hit=5, lives=2), Josephus(10**8 + 2, 4, lives=2):
        race(f"`{game!r}`", game.survivor, "the array", partial(plainly, game, 10**9), at_least=10)


def ordinary_sizes() -> None:
    heading("Feline survivors at ordinary sizes")
    worst = (0.0, "", 0.0)
    for game in itertools.chain(*(itertools.islice(games(10**power), 25) for power in (3, 5, 6))):
        jobs = (
            partial(by, name, game.survivor) for name in (None, "whole order", "repeating lives")
        )
        taken, *others = (seconds for seconds, _ in side_by_side(*jobs, patience=0.05))
        worst = max(worst, (taken / min(others), f"`{game!r}`", taken))
    row(f"The worst choice, {worst[1]}", worst[2], "times the better method", worst[0], at_most=2)
    sample, orders, seconds = [*games(10**6), *games(10**8)], 0, 0.0
    for game in sample:
        with forcing() as trial:
            seconds += cpu_time(game.survivor, runs=1)[0]
        orders += "whole order" in trial.taken()
    work = f"{len(sample)} games near 10^6 and 10^8"
    row(work, seconds, "that build the order", orders, at_most=10)


def answered(game: Josephus[int]) -> bool:
    try:
        return game.survivor() > 0
    except LimitError:
        return False


def reach() -> None:
    heading("How far feline games reach under the default limits")
    for power in 9, 12, 18:
        timed = [cpu_time(partial(answered, game), runs=1) for game in games(10**power)]
        work = f"{SAMPLE} games near 10^{power}"
        row(work, sum(seconds for seconds, _ in timed), "answered", sum(ok for _, ok in timed))
    slowest = max(seconds for seconds, ok in timed if not ok)
    row("The slowest refusal near 10^18", slowest, "seconds", slowest, at_most=5)
    for power in 10, 11:
        source = f"survivor(10**{power} + 2, 4, lives=2)"
        seconds, _ = cpu_time(partial(survivor, 10**power + 2, 4, lives=2), runs=1)
        peak = peak_bytes(f"outlast.{source}") if sys.platform == "linux" else 0
        row(f"`{source}`", seconds, "MB", peak / 1e6)
    rules = list(itertools.product(range(1, 9), range(1, 9), range(2, 8)))
    seconds, _ = cpu_time(lambda: [reductions(skip=s, hit=k, lives=each) for s, k, each in rules])
    row(f"`reductions` of {len(rules)} rules", seconds, "seconds", seconds, at_most=1)


def main() -> None:
    speed()
    ordinary_sizes()
    reach()
