"""`survivor_array`: broadcasts its arguments into lines of games that differ in n alone."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Never, SupportsIndex, TypeAlias

from outlast._circle.rules import RULES
from outlast._circle.types import CountName, Method, Walk
from outlast._native import require, survivor_lines
from outlast._support.arrays import integer_array
from outlast._support.guesses import hiding_more, unknown_keyword
from outlast._support.labels import refuse_unaligned
from outlast._support.text import brief

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Many: TypeAlias = "SupportsIndex | Iterable[Many] | NDArray[np.integer[Any]]"

_TAKEN = [name for name, rule in RULES.items() if rule.batch]
_COLUMNS = {name: rule.default for name, rule in RULES.items() if rule.batch == "each"}


@hiding_more
def survivor_array(
    n: Many,
    step: Many | CountName | None = None,
    *,
    skip: Many | CountName | None = None,
    hit: Many | CountName = 1,
    lives: Many = 1,
    hit_first: bool = False,
    base: SupportsIndex = 1,
    pattern: str | None = None,
    walk: Walk = "circle",
    method: Method = "auto",
    **more: Never,
) -> NDArray[np.int64]:
    """The survivors of many games, as a NumPy `int64` array.

    `n`, `step`, `skip`, `hit` and `lives` are integers, ranges, lists or arrays, and broadcast as
    in NumPy. Each element of `lives` belongs to one game, not to one player. A `pattern`, a
    `walk` or the name of a count holds for all games. Every n is under 2**63. With one life and a
    fixed count on the circle, a range of n costs a step or two for each game. Large batches use
    all cores.

    Games that differ only in n or in the step share their work, and small games are played side by
    side.

    >>> from outlast import survivor_array
    >>> survivor_array(range(1, 9), [[2], [3]]).tolist()
    [[1, 1, 3, 1, 3, 5, 7, 1], [1, 2, 2, 1, 4, 1, 4, 7]]
    """
    given = locals()
    import numpy as np

    if more:
        raise unknown_keyword(*more)
    refuse_unaligned({name: given[name] for name in ("n", *_COLUMNS)})
    common = {name: given[name] for name in _TAKEN}
    rules = {
        name: integer_array(name, common.pop(name))
        for name, default in _COLUMNS.items()
        # The name of a count holds for all games, as does a count that was left out.
        if not (isinstance(common[name], str) or common[name] is default is None)
    }
    sizes = integer_array("n", n)
    if sizes.dtype == object:
        worst = brief(max(sizes.flat, key=abs))
        raise ValueError(f"n must be from 1 to 2**63 - 1 here, not {worst}; survivor takes any n")

    shape = _broadcast_shape({"n": sizes} | rules)
    # The axes along which only n varies go last, where they make up the lines.
    rule_shape = _broadcast_shape(rules)
    rule_shape = (1,) * (len(shape) - len(rule_shape)) + rule_shape
    axes = sorted(range(len(shape)), key=lambda axis: rule_shape[axis] == 1)
    games, lines = math.prod(shape), math.prod(rule_shape)
    varying = sum(array.size > 1 for array in rules.values())
    words = games and games * (2 if lines == 1 else 3) + lines * varying
    require(work=words, memory=8 * words)

    def flat(array: NDArray[Any], full_shape: tuple[int, ...]) -> NDArray[Any]:
        return np.broadcast_to(array, full_shape).transpose(axes).ravel()

    # With no game at all, the rules are still checked.
    columns = {
        name: flat(array, rule_shape) if games and array.size > 1 else array.ravel()
        for name, array in rules.items()
    }
    # Sizes that all lines share are not repeated.
    sizes = sizes.ravel() if games and sizes.size * lines == games else flat(sizes, shape)
    survivors = survivor_lines((sizes, games and games // lines, games, columns), **common)
    by_line = survivors.reshape([shape[axis] for axis in axes])
    return np.asarray(by_line.transpose([*map(axes.index, range(len(axes)))]), order="C")


def _broadcast_shape(arrays: dict[str, NDArray[Any]]) -> tuple[int, ...]:
    import numpy as np

    shapes = {name: array.shape for name, array in arrays.items() if array.ndim}
    if len(shapes) < 2:
        return next(iter(shapes.values()), ())
    try:
        return np.broadcast_shapes(*shapes.values())
    except ValueError as error:
        if "too large" in str(error):
            require(memory=2**66)
        listed = ", ".join(f"{name} {shape}" for name, shape in shapes.items())
        raise ValueError(f"these shapes cannot be broadcast together: {listed}") from None
