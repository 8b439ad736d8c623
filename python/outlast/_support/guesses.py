"""Errors for likely first guesses, which name the call that was meant.

A function catches a guess in a last parameter `*more: Never` or `**more: Never`. Unlike a wrapper,
that costs a right call little, and type checkers still report the guess. A native call asks
`for_native_call` once it has failed.
"""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from outlast._support.text import brief

Function = TypeVar("Function", bound=Callable[..., Any])

# The letters that papers use for the rules of a circle.
_MEANT = {"k": "step (or hit)", "m": "step", "q": "step", "s": "skip (or step)", "l": "lives"}


def hiding_more(function: Function) -> Function:
    """Leaves the parameter `more` out of the signature that `help` shows."""
    signature = inspect.signature(function)
    shown = [it for it in signature.parameters.values() if it.name != "more"]
    vars(function)["__signature__"] = signature.replace(parameters=shown)
    return function


def unknown_keyword(keyword: str, *_others: str) -> TypeError:
    """For a call that takes the rules of a circle."""
    advice = ""
    if keyword in _MEANT:
        advice = (
            f"; did you mean {_MEANT[keyword]}? Every step-th player is hit, or a round passes "
            "over skip players and then hits hit of them, and each player has lives"
        )
    return TypeError(f"got an unexpected keyword argument {brief(keyword)}{advice}")


def spread_out(method: str, heaps: tuple[object, ...]) -> TypeError:
    """For a position whose heaps were given one by one."""
    heaps = tuple(heap for heap in heaps if heap is not None)
    are_heaps = all(isinstance(heap, int) for heap in heaps)
    example = brief(heaps if are_heaps else (3, 4, 5))
    return TypeError(
        f"{method}() got too many arguments; a position is one list or tuple, "
        f"as in {method}({example})"
    )


def for_native_call(
    name: str, given: tuple[object, ...], keywords: tuple[str, ...] | None
) -> TypeError | None:
    """For a native call that has raised a `TypeError`; `None` if no guess was the cause."""
    if name in ("wins", "winning_move"):
        if "misere" in (keywords or ()):
            return TypeError(f"misere belongs to the game, as in Nim(misere=True).{name}(heaps)")
        return spread_out(name, given) if len(given) > 1 else None
    letters = [keyword for keyword in keywords or () if keyword in _MEANT]
    return unknown_keyword(*letters) if letters else None


def position_as_rules(game: str, given: tuple[object, ...], rule: str = "") -> TypeError:
    """For a game that was given a position. One number may have been meant as its `rule`."""
    is_whole = len(given) == 1 and hasattr(given[0], "__len__")
    position = brief(given[0] if is_whole else [*given])
    other = f", or write {game}({rule}={brief(given[0])})"
    return TypeError(
        f"{game}() takes only its rules, by keyword; ask {game}().wins({position})"
        + (other if rule and len(given) == 1 and not is_whole else "")
    )
