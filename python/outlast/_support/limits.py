"""The limits that every call obeys, and what else a `with` block can ask of the calls inside it."""

import math
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any, Literal, NamedTuple, SupportsIndex

from outlast._native import Trial, read_integer
from outlast._support.memory import default_limit
from outlast._support.text import brief

# No machine has more cores, and the number fits any word.
_MOST_THREADS = 2**30


class LimitError(RuntimeError):
    """A job is over the limit on work or memory. `limits` raises either limit.

    `resource` is "work" or "memory", and `limit` is that limit in steps or bytes. `needed` is the
    job's estimate, or the bytes that it had come to need, or `None` for a search that ran until it
    reached the work limit.

    >>> from outlast import LimitError, survivor
    >>> try:
    ...     survivor(10**18, 10**18)
    ... except LimitError as error:
    ...     print(error.resource, error.limit)
    work 100000000000.0
    """

    __module__ = "outlast"

    resource: Literal["work", "memory"] = "work"
    limit: float = math.nan
    needed: float | None = None


class Limits(NamedTuple):
    """Steps, bytes, and cores (`None` for all)."""

    work: float
    memory: float
    threads: int | None


class Context(NamedTuple):
    """What the enclosing blocks have chosen. Each native call reads it, by position."""

    # The default is known by its identity. A literal may be one object with a user's.
    work: float = float("1e11")
    # None is the default, which changes as the process grows.
    memory: float | None = None
    threads: int | None = None
    # The steps that earlier calls took of a shared limit.
    account: list[float] | None = None
    watcher: Callable[[int], object] | None = None
    trial: Trial | None = None


class _Block:
    """A `with` block, which threads that start inside it may outlive."""

    def __init__(self, chosen: Context, outer: "_Block | None") -> None:
        self.chosen, self.outer = chosen, outer
        self.thread, self.is_open = threading.current_thread(), True


_DEFAULTS = Context()
# None outside any block, which a native call sees at a glance.
_CONTEXT: ContextVar[Context | None] = ContextVar("outlast.limits", default=None)
_BLOCK: ContextVar[_Block | None] = ContextVar("outlast.block", default=None)


def _inherited_context() -> Context | None:
    block = _BLOCK.get()
    while block and not block.is_open and block.thread is not threading.current_thread():
        block = block.outer
    return block.chosen if block else None


# In a free-threaded Python, a new thread begins with a copy of its starter's variables.
_THREADS_INHERIT = getattr(sys.flags, "thread_inherit_context", False)
context: Callable[[], Context | None] = _inherited_context if _THREADS_INHERIT else _CONTEXT.get


def give_way() -> None:
    """Long jobs call this, since Python attends to other threads when it enters a function."""


def current() -> Limits:
    """What one call may use in this context."""
    chosen = context() or _DEFAULTS
    return Limits(chosen.work, chosen.memory or default_limit(), chosen.threads)


def chosen_limits() -> dict[str, Any]:
    """The arguments of `limits` that repeat the enclosing blocks, and leave the defaults out."""
    chosen = context() or _DEFAULTS
    work = None if chosen.work is _DEFAULTS.work else chosen.work
    return {"work": work, "memory": chosen.memory, "threads": chosen.threads}


def limits(
    *,
    work: SupportsIndex | float | None = None,
    memory: SupportsIndex | float | None = None,
    threads: SupportsIndex | None = None,
) -> AbstractContextManager[None]:
    """Change the limits of each call in a `with` block, for this thread or task alone.

    `work` is in elementary steps of about a nanosecond (by default 10**11), and `memory` in
    bytes (by default half of what the process may use). `math.inf` lifts either. `threads` is the
    most cores that a call uses (by default all), and changes no answer. A limit that is left out
    stays as it is. In a free-threaded Python, threads that start in the block share its limits
    until it ends.

    What the process may use is the least of the RAM, a control group's limit, `RLIMIT_AS`,
    `RLIMIT_DATA` and the address space. The default for `memory` is also at most nine tenths of
    what is left of that, which is known on Linux only.

    >>> from outlast import limits, survivor
    >>> with limits(work=1000):
    ...     survivor(10**6, 10**9)  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    outlast.LimitError: this job needs about ... steps, over the work limit of 1000 steps; ...
    """
    cores = None if threads is None else min(read_integer("threads", threads, 1), _MOST_THREADS)
    return _choosing(work=_amount("work", work), memory=_amount("memory", memory), threads=cores)


def account() -> list[float]:
    """The steps spent so far in the enclosing `one_account` block, or else a new account."""
    return (context() or _DEFAULTS).account or [0.0]


def one_account() -> AbstractContextManager[None]:
    """Makes all calls in the block draw on one work limit: that of an outer block, if any."""
    return _choosing(account=account())


def watching(watcher: Callable[[int], object]) -> AbstractContextManager[None]:
    """Has each long call in the block tell `watcher` how far it is, about 40 times a second."""
    return _choosing(watcher=watcher)


@contextmanager
def forcing(name: str | None = None) -> Iterator[Trial]:
    """Makes the selectors take the method `name` wherever they offer it. For tests."""
    trial = Trial(name)
    with _choosing(trial=trial):
        yield trial


@contextmanager
def _choosing(**choices: Any) -> Iterator[None]:
    made = {name: value for name, value in choices.items() if value is not None}
    block = _Block((context() or _DEFAULTS)._replace(**made), _BLOCK.get())
    tokens = _CONTEXT.set(block.chosen), _BLOCK.set(block)
    try:
        yield
    finally:
        block.is_open = False
        _CONTEXT.reset(tokens[0])
        _BLOCK.reset(tokens[1])


def _amount(name: str, value: SupportsIndex | float | None) -> float | None:
    if value is None:
        return None
    try:
        amount = value if isinstance(value, float) else read_integer(name, value)
    except TypeError:
        kind = type(value).__name__
        raise TypeError(f"{name} must be a number or math.inf, not {kind}") from None
    if not amount > 0:
        raise ValueError(f"{name} must be more than 0, not {brief(amount)}")
    return float(amount) if amount < 1e300 else math.inf
