"""Every family of games, for the rules that hold for every call. A new game joins with one line.

Games and questions are source text, in which `size` says how large. A function passes each of its
answers through `hook`, where a test can count, raise or recurse.
"""

import functools
import itertools
import sys
from dataclasses import dataclass

import numpy as np
import pytest

import outlast
from outlast import LimitError, limits

CIRCLE_QUESTIONS = (
    "game.survivor()",
    "game.order()",
    "game.ranks()",
    "game.cycle_type()",
    "game.first(size // 2)",
    "game.last(size // 2)",
    "game.rank(game.eliminated(size // 2))",
    "game.explain()",
)
HEAP_QUESTIONS = (
    "game.wins([size, 3])",
    "game.wins_array(np.broadcast_to([size, 3], (size, 2)))",
    "game.winning_moves(repeat(3, size))",
    "game.moves([size])",
    "game.losing_heaps(size)",
    "game.losing_positions([size, size])",
    "game.explain([size])",
    "game.outcome_period(size)",
)
NORMAL_PLAY_QUESTIONS = ("game.grundy_values(size)", "game.period(size)", "game.value(range(size))")
NORMAL_PLAY_QUESTIONS += ("game.moves_to([size, 2], 1)", "game.count_losing(size, size)")

MISERE_THEORY_QUESTIONS = ("game.quotient(size // 2)", "game.genus([size])")


@dataclass(frozen=True)
class Family:
    game: str
    questions: tuple[str, ...]
    # A question, with its size, that is neither answered nor refused for seconds on a fast machine.
    long: str
    long_size: int
    misere: bool = False

    def __str__(self):
        return self.game.replace("misere=misere", f"misere={self.misere}")

    def make(self, size, **names):
        return evaluate(self.game, size=size, misere=self.misere, **names)

    def ask(self, question, size, game=None, **names):
        game = self.make(size, **names) if game is None else game
        return evaluate(question, game=game, size=size, **names)

    def ask_long(self, **names):
        return self.ask(self.long, self.long_size, **names)

    def largest(self, question, work):
        """The largest size, up to 2^20, at which a question is answered within so much work."""
        for size in (2**power for power in range(3, 21)):
            try:
                with limits(work=work):
                    self.ask(question, size)
            except LimitError:
                return size // 2
        return size


def circle(game, size, long="game.survivor()"):
    arrays = ("game.ranks_array()",) + ("game.order_array()",) * ("from_names" not in game)
    return [Family(game, CIRCLE_QUESTIONS + arrays, long, size)]


def function(call, size):
    return [Family(f"lambda: {call}", ("game()",), "game()", size)]


def heap_game(game, size, long="game.wins([size, size - 1])", misere_size=None):
    return [
        Family(game, HEAP_QUESTIONS + NORMAL_PLAY_QUESTIONS, long, size),
        Family(
            game, HEAP_QUESTIONS + MISERE_THEORY_QUESTIONS, long, misere_size or size, misere=True
        ),
    ]


def position_game(game, position, size, misere_long=None, more=()):
    asks = ("wins", "moves", "winning_moves", "winning_move", *more, "normal().grundy")
    *questions, grundy = (f"game.{ask}({position})" for ask in asks)
    return [
        Family(game, (*questions, grundy), grundy, size),
        Family(game, tuple(questions), misere_long or grundy, size, misere=True),
    ]


# With 32-bit addresses, a table has under 2^28 positions.
WIDE = sys.maxsize > 2**32
TABLES = ("wins_table", "losing_positions", "normal().grundy_table")
# For a game that has a formula or a period, and so answers anything else too soon.
ENDLESS = "game.wins(slow_count())"
FAMILIES = [
    *circle("Josephus(size, 10**18)", 10**15),
    *circle("Josephus(size, skip=10**12, hit=3)", 10**3000),
    *circle("Josephus(size, skip=10**9 + 5, lives=10**30)", 10**6),
    *circle("Josephus(2 * size + 2, 200, lives=3)", 2 * 10**8),
    *circle(
        "Josephus(size, pattern='UDUUD' * 2000 + 'D', lives=size**2)",
        10**6,
        "survivor(size, pattern='UDUUD' * 200_000 + 'D', lives=size**2)",
    ),
    *circle("Josephus(size, 3, lives=range(1, size + 1), method='simulate')", 10**6),
    *circle("Josephus(size, route=range(size, 0, -1), lives=size)", 10**6),
    *circle("Josephus(size, skip=lambda r: hook(r), lives=size)", 10**6),
    *circle("Josephus(size, hit=lambda r: hook(2), lives=size, method='simulate')", 10**6),
    *circle("Josephus.from_names(range(size), skip=lambda r: hook(2), lives=size)", 10**5),
    *circle("Josephus(size, 'primes', walk='reversing', lives=size)", 10**6),
    *circle("Josephus(size, skip=[10**9, 3], walk='row')", 10**15),
    *circle("Josephus(size, 10**9, walk='opposed')", 10**15),
    *circle("Josephus(size, skip='round')", 10**12),
    *circle("Josephus(size, choose=lambda turn: hook(turn.alive // 2), lives=size)", 10**6),
    *function("survivor_array(range(1, size), skip='spelling')", 2 * 10**7),
    *function("survivor(size, skip=lambda r: hook(r), lives=size)", 10**6),
    *function("elimination_order(size, hit=lambda r: hook(1), lives=size)", 10**6),
    *function("survivor_array(range(1, size), [[3], [10**9]], lives=[[[1]], [[2]]])", 10**6),
    *function("survivor_array(size, range(10**15, 10**15 + 8))", 10**12),
    *function("survivor_array(size, range(10**9, 10**9 + 9000))", 10**8),
    *function("survivor_array(range(1, 200), skip=[[5]] * size, hit=3, lives=99)", 10**5),
    *function("least_step(size, survivor=2, min_step=size)", 10**7),
    *function("least_step(size, first_out=range(size // 2 + 1, size + 1))", 200),
    *function("least_step(min(size, 60), first_out=range(1, min(size, 60), 2), min_step=size)", 60),
    *function("reductions(size + 2, lives=3, max_modulus=size + 2)", 3000),
    *function("lives_period(size, hit=1 + size % 7, skip=11 - size % 7)", 10**6),
    *function("winning_sizes(1, size, below=size**4)", 10**9),
    *heap_game("Nim(misere=misere)", 200, ENDLESS),
    *heap_game("Nim(max_take=200, misere=misere)", 200, ENDLESS),
    *heap_game("Subtraction([2, *(k**5 + k for k in range(3, 30))], misere=misere)", 10**30),
    *heap_game("Subtraction(range(3, 10**6), misere=misere)", 200, ENDLESS),
    *heap_game("Subtraction('squares', misere=misere)", 10**8),
    *heap_game("Subtraction(lambda take: hook(take % 3 > 0), misere=misere)", 10**7),
    *heap_game("Octal('0.6', misere=misere)", 10**30, misere_size=300),
    *heap_game("Octal('kayles', misere=misere)", 200, ENDLESS),
    *heap_game("Octal('0.15', misere=misere)", 200, "Octal('0.07').quotient(size)")[1:],
    *heap_game("Hexadecimal('0.F6', misere=misere)", 10**30, misere_size=400),
    *heap_game("Hexadecimal('0.3F')", 10**100, "game.winning_moves([size], 10**6)")[:1],
    *heap_game("AllBut([2, 3, 70], misere=misere)", 200, ENDLESS),
    *function("nim_product((7 << 20 * size) // 11, (3 << 20 * size) // 13)", 3 * 10**5),
    *heap_game("GrundysGame(misere=misere)", 10**8, misere_size=300),
    *heap_game("HeapGame(lambda h: hook(zip(range(h), repeat(h // 2))), misere=misere)", 10**5),
    *position_game("Wythoff(misere=misere)", "(size, size + 3)", 25_000 if WIDE else 16_000),
    *position_game("FibonacciNim(misere=misere)", "(size, size - 1)", 10**7),
    *position_game(
        "MooresNim(2, misere=misere)", "(size, 5, size + 1, size)", 400 if WIDE else 350
    ),
    *position_game(
        "VectorGame('(k,0) (1,2k) (i+j,j) (2,3)', misere=misere)",
        "(size, size + 3)",
        20_000 if WIDE else 16_000,
        "game.wins((20 * size, 20 * size))" if WIDE else None,
        TABLES,
    ),
    *position_game(
        "PositionGame(lambda at: hook(range(at - 1, -1, -1)), misere=misere)",
        "size",
        10**5,
        "game.wins(size)",
    ),
    Family(
        "PositionGame(lambda at: hook(range(at + at % 2)[:-9:-1]))",
        ("game.outcome(size)", "game.remoteness(size)", "game.best_move(size)"),
        "game.remoteness(size)",
        10**7,
    ),
]
every_family = pytest.mark.parametrize("family", FAMILIES, ids=str)
every_function = pytest.mark.parametrize(
    "family", [family for family in FAMILIES if "hook" in family.game], ids=str
)

NAMES = {name: getattr(outlast, name) for name in outlast.__all__}
NAMES |= {"outlast": outlast, "np": np, "count": itertools.count, "repeat": itertools.repeat}
NAMES |= {"hook": lambda answer: answer}
# It takes seconds to fill the memory, and runs no Python code that could hear Ctrl-C for us.
NAMES |= {"slow_count": lambda: itertools.islice(itertools.count(), 1, None, 30)}


def evaluate(source, **names):
    return eval(_compiled(source), NAMES | names)


@functools.cache
def _compiled(source):
    return compile(source, source, "eval")


def plain(answer):
    """An answer in a form that `==` compares."""
    return answer.tolist() if isinstance(answer, np.ndarray) else answer
