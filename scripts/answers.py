"""Prints the answers to a seeded list of questions, to be compared between platforms.

Each question is also put to every method that is offered for it. The run fails if one of them
answers differently, or if the list leaves a method out.
"""

import hashlib
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

import outlast
from outlast import _native
from outlast._support.limits import forcing
from outlast._support.text import literal

chance = Random(1)
pick, number = chance.choice, chance.randrange


def edge() -> int:
    return (1 << pick([15, 16, 31, 32, 53, 63, 64, 128])) + number(-2, 3)


def circles() -> Iterator[str]:
    for _ in range(120):
        n = pick([number(1, 70), number(70, 700), number(700, 5000)])
        skip = pick([number(4), number(30), number(2000), edge()])
        lives = pick([1, 1, number(2, 9), number(9, 300), edge()]) if n < 700 else number(1, 4)
        unequal = f"[{lives} + seat % 5 for seat in range({n})]"
        rules = f"skip={skip}, hit={pick([1, 1, 2, 5])}, lives={pick([lives, lives, unequal])}"
        game = f"Josephus({n}, {rules}, hit_first={pick([False, True])})"
        yield f"{game}.{pick(['order()', 'order()', 'survivor()', 'cycle_type()', 'ranks()'])}"
    for _ in range(60):
        n = pick([number(1, 10**7), edge(), 10 ** number(30, 400)])
        count = pick([f"step={number(2, 12)}", f"skip={number(40)}, hit=3", "pattern='UDDUU'"])
        asked = pick(["survivor()", f"rank({number(n) + 1})", f"eliminated({number(n) + 1})"])
        yield f"Josephus({n}, {count}).{asked}"
    for walk in "circle", "reversing", "restarting", "opposed", "row":
        for step in 2, number(3, 40), [3, 3, 5], "primes":
            yield f"Josephus({number(1, 900)}, {step!r}, walk={walk!r}).order()"
            yield f"survivor({number(1, 9000)}, {step!r}, walk={walk!r})"
        yield f"survivor({edge()}, {number(2, 9)}, walk={walk!r})"
    yield "Josephus(500, 3, route=[*range(1, 501), *range(499, 1, -2)], lives=2).order()"
    yield f"survivor({edge()}), survivor(10**18, 10**3), survivor(10**5, 10**18)"
    yield "list(Josephus(300, 7, lives=2).hits()), next(Josephus(10**30, 10**20).hits())"
    yield "Josephus(200_000, 23).order(), Josephus(200_000, 10**9 + 7).order()"
    yield "survivor(10**12 + 1, skip=3, hit=5, lives=2), survivor(10**5 + 2, 4, lives=2**64)"
    yield "Josephus(10**6, 'primes').first(5), reductions(skip=2, hit=4, lives=10**18)"
    yield "lives_period(24, hit=5, skip=5), lives_period(300, 12)"


def batches_and_inverses() -> Iterator[str]:
    for _ in range(8):
        n, first = number(2, 250), pick([1, 10**12, 2**49 - 50])
        yield f"survivor_array({n}, range({first}, {first} + 300)).tolist()"
        yield f"survivor_array(range(1, {n}), [[3], [{first}]], lives={pick([1, 3])}).tolist()"
        yield f"least_step({n}, survivor={number(n) + 1})"
        yield f"least_step({n % 30 + 8}, first_out={chance.sample(range(1, 9), 4)})"
        yield f"winning_sizes('last', {number(2, 30)}, below={edge()})"
    yield "survivor_array(range(1, 900), 'spelling').tolist()"
    yield "least_step(32, first_out=range(17, 33))"
    yield "least_step(300, order=elimination_order(300, 10**100))"


def heaps() -> Iterator[str]:
    for code in "0.6", "0.16", "0.56", "0.376", "0.007", "0.764", "4.04", "0.137":
        yield f"Octal({code!r}).grundy_values({number(3000, 6000)}).tolist()"
        yield f"Octal({code!r}).winning_moves([{number(999)}, {number(999)}])"
        yield f"Octal({code!r}, misere=True).winning_moves([{number(20)}, {number(9)}])"
    yield "Octal('0.6').grundy_values(70_000).tolist(), GrundysGame().grundy(20_000)"
    for code in "0.3F", "0.9C", "0.F1", "0.F6":
        yield f"Hexadecimal({code!r}).grundy_values(700).tolist()"
        yield f"Hexadecimal({code!r}).winning_moves([600, 450])"
    yield "Hexadecimal('0.28').winning_moves([2**64, 2**32], 9), nim_product(3**50, 5**90)"
    yield "AllBut([4, 9, 26, 30]).winning_moves([2**64, 2**32]), AllBut([2]).outcome_period()"
    for takes in "squares", "primes", [1, 3, 4], [100, 400, 1201, 1601], range(7, 30):
        yield f"Subtraction({takes!r}).grundy_values({number(10_000, 30_000)}).tolist()"
        for misere in False, True:
            yield f"Subtraction({takes!r}, misere={misere}).winning_moves([{number(70_000)}])"
        yield f"Subtraction({takes!r}).count_losing({number(2, 30)}, 2000)"
    for game in (
        "Nim()",
        "Nim(max_take=5, misere=True)",
        "Octal('0.77')",
        "Octal('0.15', misere=True)",
    ):
        yield f"{game}.winning_move([{edge()}, {edge()}, 5])"
        yield f"{game}.wins_array([[a, a * 7 % 100, 2**40] for a in range(300)]).tolist()"
    yield "Octal('0.45').period(), Octal('0.77').quotient(), Octal('0.07').genus([16, 5])"
    yield "HeapGame(lambda heap: [(heap // 2,), (heap // 3,)], misere=True).wins([2**40])"


def positions() -> Iterator[str]:
    for _ in range(8):
        a, b = edge(), edge()
        yield f"Wythoff().winning_moves(({a}, {b})), FibonacciNim().winning_moves(({a}, {b}))"
        yield f"MooresNim(2).winning_move(({a}, {b}, 9)), Wythoff().grundy(({a % 30}, {b % 30}))"
        yield f"FibonacciNim().grundy(({number(900)}, 40)), MooresNim(2).grundy((5, {a % 9}, 7))"
    for takes, sizes in (
        ("(k,0) (0,k) (k,k) (k,2k)", (131, 197)),
        ("(1,0) (0,3) (2,2) (70,1)", (150, 257)),
        ("(i,j,0) (0,k,k) (1,0,2)", (20, 33, 65)),
    ):
        game = f"VectorGame({takes!r})"
        yield f"{game}.winning_moves({sizes}), {game}.losing_positions({sizes})"
        yield f"{game}.grundy_table({sizes}).tolist(), {game}.wins_table({sizes}).tolist()"
    graph = "PositionGame(lambda at: [at * 3 % 1000, (at + 7) % 1000] if at % 11 else [])"
    yield f"[*map({graph}.outcome, range(1000))]"


def by_every_method(ask: Callable[[], Any], entered: set[str]) -> Any:
    with forcing() as trial:
        answer = ask()
    for name in trial.offered():
        with suppress(outlast.LimitError), forcing(name) as forced, outlast.limits(work=2e7):
            if ask() != answer:
                raise AssertionError(f"the method {name} gives another answer")
            entered.update({name} & {*forced.taken()})
    return answer


def main() -> None:
    entered: set[str] = set()
    for question in (*circles(), *batches_and_inverses(), *heaps(), *positions()):
        print(question, end=" ")
        answer = by_every_method(partial(eval, question, {**vars(outlast)}), entered)
        print(hashlib.sha256(literal(answer).encode()).hexdigest()[:16])
    if missing := {*_native.METHODS} - entered:
        sys.exit(f"no question entered these methods: {sorted(missing)}")


if __name__ == "__main__":
    main()
