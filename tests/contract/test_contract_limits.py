"""Every call keeps to the limits of work and memory, and survives a shortage of memory."""

import contextlib
import itertools
import math
import mmap
import pickle
from contextvars import Context

import pytest
from child import in_child, leave_room, linux, run_program, status
from families import WIDE, evaluate, every_family

from outlast import Josephus, LimitError, limits, survivor, survivor_array
from outlast._support.memory import most as most_memory

SIZES = [*(2**power for power in range(4, 41)), 10**30, 10**5000]
MB = 10**6


def grow(ask, refusal=LimitError):
    """Asks at ever larger sizes, and gives the first refusal if there is one."""
    for size in SIZES:
        try:
            ask(size)
        except refusal as error:
            return error.with_traceback(None)
    return None


def refusals(family, refusal=LimitError):
    errors = (grow(lambda size, q=q: family.ask(q, size), refusal) for q in family.questions)
    return [error for error in errors if error]


def require_sound(error, **limit):
    for each in (error, pickle.loads(pickle.dumps(error))):
        assert (type(each), str(each)) == (LimitError, str(error))
        assert each.limit == limit[each.resource], (each.resource, each.limit)
        assert each.needed is None or each.needed > each.limit, (each.needed, each.limit)
        assert (each.resource, each.needed) == (error.resource, error.needed)
        reach = 3e16 if each.resource == "work" else most_memory()
        could_help = (each.needed or 0) <= reach
        assert (f"outlast.limits({each.resource}=" in str(each)) == could_help, str(each)


@every_family
@in_child()
def test_a_job_of_any_size_ends_near_the_work_limit(family):
    with limits(work=2e6, memory=1e9):
        errors = refusals(family)
    with limits(work=2e7, memory=2e9), pytest.raises(LimitError, match="work") as caught:
        family.ask_long()
    require_sound(caught.value, work=2e7)
    for error in errors:
        require_sound(error, work=2e6, memory=1e9)


@linux
@every_family
@in_child(seconds=15)
def test_the_peak_stays_near_the_memory_limit(family):
    limit, before = 8 * MB, status("RssAnon")
    for question in family.questions:
        with limits(work=2e7, memory=limit):
            error = grow(lambda size, question=question: family.ask(question, size))
        # The allocators keep some of what is freed.
        assert (peak := status("VmHWM") - status("RssFile") - before) < 2 * limit + 6 * MB, (
            question,
            peak,
        )
        if error:
            require_sound(error, work=2e7, memory=limit)


# Whatever takes a long input, or makes a long result with little work.
GROWING = [
    "Josephus(size).order()",
    "Josephus(size, 3).ranks()",
    "Josephus(size, 1000).order_array()",
    "Josephus(size, lives=3).cycle_type()",
    "Josephus(size, lives=range(1, size + 1))",
    "Josephus(size, lives=range(10**200, 10**200 + size))",
    "Josephus(size, route=range(1, size + 1))",
    "Josephus(size + 2, 4, lives=5).last(size)",
    "Josephus(10**200, 1).last(size)",
    "Josephus.from_names(range(size))",
    "Josephus.from_names([0, 1], route=(stop % 2 for stop in range(size)))",
    "survivor_array(range(1, size))",
    "survivor_array([range(1, size)], 3)",
    "survivor_array(range(2**60, 2**60 + size), 2)",
    "survivor_array(2, range(10**19, 10**19 + size))",
    "least_step(2 * size, first_out=range(1, size))",
    "winning_sizes('last', 1, below=size)",
    "graph_route({1: repeat(1, size)})",
    "Nim().wins(range(size))",
    "Nim().wins(range(10**200, 10**200 + size))",
    "Nim().play(range(size), Move(1, 1, ()))",
    "Nim().moves([size])",
    "Nim().grundy_values(size)",
    "Nim(max_take=1).losing_heaps(size)",
    "Subtraction(range(1, size * 2, 2)).takes",
    "Subtraction([1, size]).grundy(10 * size)",
    "HeapGame(lambda heap: repeat((), size)).moves([1])",
    "HeapGame(lambda heap: repeat((), size), misere=True).wins([1])",
    "HeapGame(lambda heap: [(heap - 10**9,)]).wins([size * 10**9])",
    "PositionGame(lambda at: [at - 1] if at else []).wins(size)",
    "PositionGame(lambda at: [at + 'x'] if len(at) < size else []).wins('')",
    "PositionGame(lambda at: list(range(at))[::-1]).grundy(size)",
    "PositionGame(lambda at: ((str(to) * 99,) for to in range(size)) if at == 0 else ()).grundy(0)",
    "PositionGame(range).moves(size)",
]


@linux
@pytest.mark.parametrize("source", GROWING)
@in_child()
def test_what_grows_is_refused_near_the_memory_limit(source):
    limit, before = 10 * MB, status("VmRSS")
    with limits(memory=limit):
        error = grow(lambda size: evaluate(source, size=size))
    assert (peak := status("VmHWM") - before) < 2 * limit + 6 * MB, peak
    require_sound(error, memory=limit)


@linux
@pytest.mark.parametrize(
    ("limit", "made_before", "source"),
    [
        (10, "'UD' * 10**7 + 'D'", "Josephus(5, pattern=given)"),
        (10, "'UD' * 10**7 + 'D'", "survivor(5, pattern=given)"),
        (10, "'0.' + '3' * 10**7", "Octal(given)"),
        (100, "None", "Josephus.from_names(range(10**7))"),
        (100, "outlast.research.identify", "given(range(1, 10**7))"),
        (100, "outlast.plot.grundy", "given(Nim(), 10**7)"),
        (100, "None", "survivor_array(range(2**60, 2**60 + 10**7), 2)"),
    ],
)
@in_child()
def test_a_large_input_stays_within_the_limit_or_is_refused_first(limit, made_before, source):
    given = evaluate(made_before)
    before = status("VmHWM")
    with limits(memory=limit * MB), contextlib.suppress(LimitError):
        evaluate(source, given=given)
    assert (peak := status("VmHWM") - before) < 1.5 * limit * MB + 6 * MB, peak


@contextlib.contextmanager
def shortage(limit, memory):
    """All but a little of what the process may use is taken."""
    with mmap.mmap(-1, 400 * MB, flags=mmap.MAP_PRIVATE):
        leave_room(10 * MB, limit)
        with limits(memory=memory):
            yield


SHORTAGES = list(itertools.product(["RLIMIT_AS", "RLIMIT_DATA"], [None, math.inf]))


@linux
@pytest.mark.parametrize(("limit", "memory"), SHORTAGES)
@pytest.mark.parametrize(
    "source",
    [
        *GROWING,
        "survivor(1 << 64 * size)",
        "Josephus(5, lives=1 << 64 * size).order()",
        "Josephus(5, pattern='UD' * size + 'D')",
        "list(Josephus(size, 7, lives=2).hits())",
        "sum(1 for _ in Josephus(64 * size, 64 * size // 3).hits())",
        "Nim().winning_moves([1 << 64 * size, 1])",
        "Octal('0.' + '3' * size)",
    ],
)
@in_child()
def test_a_shortage_of_memory_is_an_error_and_does_no_harm(source, limit, memory):
    with shortage(limit, memory):
        assert grow(lambda size: evaluate(source, size=size), (LimitError, MemoryError))
        assert survivor(41, 3, lives=2) == Josephus(41, 3, lives=2).order()[-1]


@linux
@pytest.mark.parametrize("room", [0, MB])
@in_child(seconds=40)
def test_threads_are_not_started_where_they_would_end_the_process(room):
    def ask(size):
        assert survivor_array(2, range(10**19, 10**19 + size)).tolist() == [1, 2] * (size // 2)

    # The stacks of these threads are kept, so later ones can start with no memory at all.
    ask(2**15)
    leave_room(room)
    with limits(memory=math.inf):
        assert grow(ask, (LimitError, MemoryError))


@linux
@every_family
@in_child(seconds=15)
def test_no_question_crashes_when_memory_runs_out(family):
    expected = repr(family.ask(family.questions[0], 9))
    with shortage("RLIMIT_AS", math.inf), limits(work=2e7):
        assert refusals(family, (LimitError, MemoryError))
    assert repr(family.ask(family.questions[0], 9)) == expected


@linux
@pytest.mark.parametrize(
    ("limit", "size", "kept", "job"),
    [
        ("RLIMIT_AS", 1024 * MB, 800 * MB, "Nim().moves([10**6])"),
        ("RLIMIT_DATA", 410 * MB, 1, "Josephus(15 * 10**6).order()"),
        ("RLIMIT_AS", 400 * 2**20, 1, "survivor(1 << 8 * 10**8)"),
    ],
)
def test_a_program_that_starts_under_ulimit(limit, size, kept, job):
    script = f"""
        import contextlib, mmap, resource
        # A free-threaded Python begins by reserving a gigabyte.
        pages = int(open("/proc/self/statm").read().split()[0])
        most = {size} + pages * mmap.PAGESIZE // 2**30 * 2**30
        resource.setrlimit(resource.{limit}, (most, most))
        kept = mmap.mmap(-1, {kept}, flags=mmap.MAP_PRIVATE)
        with contextlib.suppress(LimitError, MemoryError):
            {job}
        print(survivor(41, 3))
    """
    assert run_program(script) == "31"


@linux
@pytest.mark.parametrize("limit", ["RLIMIT_AS", "RLIMIT_DATA"])
@in_child()
def test_the_default_limit_allows_for_what_is_in_use(limit):
    assert Josephus(10**5).order()
    with shortage(limit, None), pytest.raises(LimitError) as caught:
        Josephus(10**7).order()
    assert caught.value.resource == "memory" and caught.value.limit < 20 * MB, caught.value.limit


@linux
@in_child()
def test_refusal_comes_before_any_large_allocation():
    leave_room(2**29)
    before = status("VmRSS")
    jobs = [
        f"Josephus(2 * 10**8, 3).{name}()"
        for name in ("order", "order_array", "ranks", "cycle_type")
    ]
    jobs += ["Josephus(2 * 10**8 + 2, 4, lives=5).ranks()", "Nim().wins(range(10**8))"]
    jobs += ["Octal('kayles').grundy_values(10**9)", "Nim(max_take=1).losing_heaps(10**8)"]
    for memory, job in [
        *itertools.product([None, math.inf], jobs),
        (None, "Josephus(3 * 10**7).order()"),
    ]:
        with limits(memory=memory), pytest.raises(LimitError):
            evaluate(job)
        assert status("VmHWM") - before < 60 * MB, job
    for job in (
        "survivor(10**5, lives=[long] * (10**5 - 1) + [1])",
        "survivor(10**5 + 2, hit=3, skip=5, lives=long)",
        "Josephus(long).last(10**5)",
    ):
        with pytest.raises(LimitError):
            evaluate(job, long=1 << 10**6)


@pytest.mark.parametrize(
    ("resource", "source"),
    [
        ("work", "survivor(10**18, 10**18)"),
        ("work", "survivor(10**5000, 10**5000)"),
        ("work", "survivor(10, lives=10**18, method='simulate')"),
        ("work", "survivor(10**7, skip=10**9 + 5, lives=10**18)"),
        ("work", "survivor(3, route=[1, 2, 3], lives=10**5000)"),
        ("work", "survivor(5, lives=10**18, skip=lambda r: 1)"),
        ("work", "Josephus(10**18, 10**7).last(10**5)"),
        ("work", "survivor_array(10**9, range(10**12, 10**12 + 10**4))"),
        ("memory", "Josephus(10**5000).order()"),
        ("memory", "Josephus(10**13).order_array()"),
        ("memory", "Josephus(10**30).last(10**20)"),
        ("memory", "survivor(10**30 + 2, 4, lives=2)"),
        ("memory", "survivor(10**13, lives=range(1, 10**13 + 1))"),
        ("memory", "survivor_array(range(1, 10**30))"),
        ("memory", "survivor_array([range(1, 10**12)], 3)"),
        ("memory", "Josephus.from_names(range(10**12))"),
        ("memory", "Josephus.from_names(range(10**30))"),
        (None, "Nim().grundy_values(10**13)"),
        (None, "Nim().moves([10**6] * 10**5)"),
        (None, "Nim().wins(range(10**30))"),
        (None, "Nim().losing_positions([10**5] * 3)"),
        (None, "Nim().losing_positions([40] * 12)"),
        (None, "Nim(max_take=3).losing_heaps(10**30)"),
        (None, "Subtraction(range(1, 10**15)).takes"),
        (None, "Subtraction([1, 10**15]).grundy(10**16)"),
        (None, "Subtraction('squares').grundy(10**9)"),
        (None, "Subtraction('squares').wins([10**30])"),
        (None, "Subtraction('primes').losing_heaps(10**10)"),
        (None, "Subtraction(lambda take: take % 3 > 0).grundy(10**8)"),
        (None, "Subtraction(bool).moves([10**30])"),
        (None, "GrundysGame().wins([10**10])"),
        (None, "Octal('0.6').grundy_values(10**5000)"),
        (None, "Octal('0.07', misere=True).wins([10**6])"),
        (None, "HeapGame(lambda heap: []).grundy_values(10**12)"),
        (None, f"Wythoff().grundy(({10**5 if WIDE else 10**7},) * 2)"),
        (None, "FibonacciNim().grundy((10**30, 1))"),
        (None, "MooresNim(3).moves((10**4,) * 3)"),
        (None, "HeapGame(lambda heap: [], misere=True).losing_heaps(10**5000)"),
    ],
)
@in_child(seconds=5)
def test_what_can_be_estimated_is_refused_by_its_size(resource, source):
    advice = rf"needs about .* over the {resource or '.*'} limit"
    with limits(memory=2e9), pytest.raises(LimitError, match=advice) as caught:
        evaluate(source)
    assert caught.value.needed is not None
    require_sound(caught.value, work=1e11, memory=2e9)


@pytest.mark.parametrize("limit", [{"work": 2e7}, {"memory": 3e5}], ids=str)
@pytest.mark.parametrize(
    "source",
    [
        "Octal('0.6').grundy(10**30)",
        "Octal('0.454').period(10**30)",
        "Octal('0.07', misere=True).wins([200])",
        "Nim().wins(count())",
        "HeapGame(lambda heap: repeat(())).wins([1])",
        "HeapGame(lambda heap: repeat(()), misere=True).wins([1])",
        "HeapGame(lambda heap: repeat(())).moves([1])",
        "PositionGame(lambda at: [at + 1]).wins(0)",
    ],
)
@in_child()
def test_a_search_stops_at_either_limit(source, limit):
    with limits(**limit), pytest.raises(LimitError, match=next(iter(limit))) as caught:
        evaluate(source)
    require_sound(caught.value, **limit)


@pytest.mark.parametrize(
    ("work", "source"),
    [
        (1e5, "Josephus(10**15, 10**18).rank(1)"),
        (1e7, "least_step(200, first_out=range(101, 201))"),
        (1e7, "Octal('0.6').grundy(10**30)"),
        (5e8, "Octal('0.3122', misere=True).wins([200, 201, 202, 203, 204])"),
    ],
)
@in_child(seconds=4)
def test_a_search_cannot_say_what_it_needs(work, source):
    with limits(work=work), pytest.raises(LimitError, match="reached the work limit") as caught:
        evaluate(source)
    assert (caught.value.resource, caught.value.limit, caught.value.needed) == ("work", work, None)


@pytest.mark.parametrize(
    ("source", "answer"),
    [
        ("survivor(10**6 + 3, skip=6, hit=10**9, lives=5000)", 997015),
        ("len(Josephus(350645, pattern='UD' * 10759 + 'UUD', lives=2**128 + 1).order())", 350645),
    ],
)
@in_child(seconds=2)
def test_work_is_counted_whatever_the_estimate_was(source, answer):
    with limits(work=2e7), contextlib.suppress(LimitError):
        assert evaluate(source) == answer


@pytest.mark.parametrize(
    "source",
    [
        "Nim().wins([10**10_000] * 2000)",
        "Nim().play(range(200_000), Move(1, 1, ()))",
        "Subtraction(10**1000 + more for more in range(10_000))",
        "Octal('0.' + '3' * 10**6)",
        "HeapGame(lambda heap: [(1,) * 10**6]).moves([2], 1)",
        "HeapGame(lambda heap: [(heap - 1,) * 2000]).moves([10**10_000])",
        "HeapGame(lambda heap: [(1,) * 1000] * 1000).moves([5])",
        "HeapGame(lambda heap: [(heap - 1,) * 1000] * 2000, misere=True).wins([2])",
    ],
)
def test_long_numbers_codes_and_options_count_against_the_memory_limit(source):
    with limits(memory=5e6), pytest.raises(LimitError, match="memory"):
        evaluate(source)


@pytest.mark.parametrize("n", [10**17, 10**30])
@in_child()
def test_lifted_limits_still_refuse_what_no_machine_holds(n):
    for source in (
        *("Josephus(n).order()", "Josephus(n).order_array()", "Josephus(n).ranks()"),
        *("Josephus.from_names(range(n))", "survivor_array(range(1, n))"),
        *("Nim().grundy_values(n)", "Nim().wins(range(n))", "Nim(max_take=1).losing_heaps(n)"),
    ):
        with limits(work=math.inf, memory=math.inf), pytest.raises(LimitError):
            evaluate(source, n=n)


def test_limits_nest_and_belong_to_their_context():
    with limits(work=1000):
        with limits(memory=10**9), pytest.raises(LimitError, match="work"):
            survivor(10**4, 10**9)
        with limits(work=math.inf):
            expected = survivor(10**4, 10**9)
        assert Context().run(survivor, 10**4, 10**9) == expected
    assert survivor(10**4, 10**9) == expected


@pytest.mark.parametrize("name", ["work", "memory", "threads"])
def test_bad_limits(name):
    number = TypeError if name == "threads" else ValueError
    for error, value in [(TypeError, "1"), (TypeError, True), (ValueError, 0), (number, math.nan)]:
        with pytest.raises(error, match=f"{name} must be"):
            limits(**{name: value})
