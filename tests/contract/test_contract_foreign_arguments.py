"""What a user of NumPy, pandas or NetworkX hands over is read as meant, or refused with advice."""

import re
from collections.abc import KeysView

import networkx as nx
import numpy as np
import pytest
from families import FAMILIES, evaluate, plain
from test_contract_arguments import ARGUMENTS, Argument, written

from outlast import (
    Josephus,
    PositionGame,
    count_out,
    graph_route,
    oeis,
    reference,
    survivor,
    survivor_array,
)
from outlast.research import check, grid, identify, sequence

pd = pytest.importorskip("pandas")

EVERY = [
    *ARGUMENTS,
    *(Argument(name, f"elimination_order(9, {name}=given)") for name in ("step", "skip", "hit")),
    Argument("step", "Josephus(9, given).survivor()"),
    Argument("step", "lives_period(4, given)"),
    Argument("step", "outlast.research.sequence('survivor', 5, step=given)"),
    Argument("items", "count_out(given)"),
    Argument("lives", "count_out('abc', lives=given)"),
    Argument("order", "least_step(n + 4, order=given)"),
    Argument("heaps", "Nim().best_move(given)"),
    Argument("position", "MooresNim(2).best_move(given)"),
    Argument("n", "list(outlast.research.grid(n=given))"),
    Argument("lives", "outlast.reference.survivor(n, lives=given)"),
    Argument("step", "outlast.reference.elimination_order(9, given)"),
    Argument("route", "outlast.reference.survivor(n, route=given)"),
    Argument("heaps", "outlast.reference.wins(outlast.reference.nim(), given)"),
    Argument("takes", "list(outlast.reference.subtraction(given)(9))"),
]


def arguments(wanted=lambda argument: True):
    return pytest.mark.parametrize("argument", [*filter(wanted, EVERY)], ids=str)


def is_table(argument):
    return "_array" in argument.call


@arguments()
def test_a_column_is_read_as_its_values(argument):
    expected = argument.ask([1, 2, 3])
    for given in (
        *(pd.Series([1, 2, 3], dtype=kind) for kind in ("int8", "UInt16", object, "category")),
        *(pd.Index([1, 2, 3]), pd.RangeIndex(1, 4), pd.array([1, 2, 3])),
    ):
        assert argument.ask(given) == expected, given


@arguments(
    lambda argument: argument.numbers and not re.search("count_out.given|grid", argument.call)
)
def test_a_missing_value_is_no_number(argument):
    for kind in ("Int64", float, object):
        with pytest.raises(TypeError, match=argument.name):
            argument.ask(pd.Series([1, None, 3], dtype=kind))


@arguments()
def test_labels_are_refused_where_they_could_mean_seats_or_sizes(argument):
    shuffled, filtered = (pd.Series([1, 2, 3], index) for index in ([3, 1, 2], [5, 6, 8]))
    refused = {"lives": [shuffled], "terms": [shuffled, filtered]}.get(argument.name, [])
    for given in (shuffled, filtered):
        if any(given is it for it in refused) and not is_table(argument):
            with pytest.raises(ValueError, match=r"\.to_numpy\(\)|\.to_dict\(\).*offset="):
                argument.ask(given)
        else:
            assert argument.ask(given) == argument.ask([1, 2, 3])


@arguments()
def test_a_frame_is_never_read_as_its_labels(argument):
    frame = pd.DataFrame([[4, 5, 6]], columns=[1, 2, 3])
    if is_table(argument):
        assert argument.ask(frame) == argument.ask([[4, 5, 6]])
    else:
        with pytest.raises(TypeError, match=f"{argument.name} must be one column"):
            argument.ask(frame)


def test_a_frame_of_vectors_is_asked_for_as_rows():
    with pytest.raises(TypeError, match=r"rows, such as frame\.to_numpy"):
        evaluate("VectorGame(frame)", frame=pd.DataFrame([[1, 2], [2, 1]]))


# To these, a mapping gives each name its lives or each n its term.
@arguments(
    lambda it: not (is_table(it) or it.name == "terms" or re.search("from_names.*lives", it.call))
)
def test_the_nodes_of_a_graph_are_read_in_their_order(argument):
    graph = nx.path_graph([1, 3, 2])
    for view in (graph.nodes, graph.adj.keys(), KeysView(graph.nodes)):
        assert argument.ask(view) == argument.ask([1, 3, 2])


@arguments(lambda argument: argument.name == "route")
def test_a_graph_is_no_route(argument):
    graph = nx.path_graph([1, 2, 3])
    for given in (graph, graph.adj, nx.to_dict_of_lists(graph)):
        with pytest.raises(TypeError, match=r"graph_route\(graph\)"):
            argument.ask(given)


# A power or a shift of the size would overflow in the test itself.
@pytest.mark.parametrize(
    "family", [it for it in FAMILIES if not re.search(r"size\*\*|<<", it.game)], ids=str
)
def test_every_family_takes_the_integers_of_numpy(family):
    for question in family.questions:
        assert plain(family.ask(question, np.int64(8))) == plain(family.ask(question, 8))


@pytest.mark.parametrize("name", ["step", "skip", "hit"])
@pytest.mark.parametrize("kind", [np.array, pd.Series, pd.Index, pd.array])
def test_only_survivor_refuses_a_column_of_counts(name, kind):
    column, listed = {name: kind([2, 3, 7])}, {name: [2, 3, 7]}
    with pytest.raises(TypeError, match=rf"survivor_array.*{name}\.tolist\(\)"):
        survivor(41, **column)
    seat = survivor(41, **listed)
    assert Josephus(41, **column).survivor() == seat == sequence("survivor", 41, **column)[-1]
    assert check(lambda: seat, [{"n": 41, **column}])
    assert survivor(3, lives=kind([2, 3, 7])) == survivor(3, lives=[2, 3, 7])


def test_a_picture_takes_a_column_of_counts_and_no_frame():
    plot = pytest.importorskip("outlast.plot", exc_type=ImportError)
    ax = pytest.importorskip("matplotlib.figure").Figure().add_subplot()
    plot.survivors(pd.Series([40, 41]), step=pd.Series([2, 3]), ax=ax)
    assert [*ax.lines[0].get_ydata()] == [survivor(n, [2, 3]) for n in (40, 41)]
    with pytest.raises(TypeError, match="one column"):
        plot.survivors(pd.DataFrame([[4, 5]], columns=[1, 2]), ax=ax)


def test_columns_of_a_batch_are_not_paired_against_their_labels():
    frame = pd.DataFrame({"n": [41, 10, 7], "step": [3, 2, 5]}, index=[*"cab"])
    assert survivor_array(frame.n, frame.step).tolist() == [31, 5, 6]
    with pytest.raises(ValueError, match=r"step\.to_numpy"):
        survivor_array(frame.n, frame.step.sort_index())


def test_the_index_of_terms_is_used_or_overruled_by_choice(tmp_path):
    terms = pd.Series([4, 1, 4], index=[5, 6, 7])
    assert written(terms.to_dict()) == {5: 4, 6: 1, 7: 4}
    for offset in (1, 5):
        oeis.write_bfile(tmp_path / "b.txt", terms, offset)
        assert oeis.read_bfile(tmp_path / "b.txt") == dict(enumerate([4, 1, 4], offset))
    assert identify(terms, offset=5) == identify(terms.to_dict()) != []


@pytest.mark.parametrize("kind", ["datetime64[ns]", "datetime64[D]", "timedelta64[ns]"])
def test_dates_are_given_back(kind):
    dates = np.arange(1, 4).astype(kind)
    for given in (dates, pd.Series(dates)):
        expected = repr([[*given][place] for place in (1, 0, 2)])
        assert repr(Josephus.from_names(given).order()) == repr(count_out(given)) == expected
        assert repr([case["day"] for case in grid(day=given)]) == repr([*given])


def test_the_views_of_a_graph():
    graph = nx.star_graph([*"cab"])
    nx.set_node_attributes(graph, {"a": 3, "b": 2, "c": 1}, "lives")
    assert Josephus.from_names(graph.edges).names == (("c", "a"), ("c", "b"))
    assert Josephus.from_names([*"abc"], lives=graph.degree).lives == (1, 1, 2)
    assert Josephus.from_names([*"abc"], lives=graph.nodes(data="lives")).lives == (3, 2, 1)
    assert Josephus.from_names(graph, route=graph_route(graph)).route == (*"cacb",)
    with pytest.raises(TypeError, match="successors"):
        PositionGame(nx.DiGraph(graph))


def test_a_frame_is_no_list_of_cases_or_moves():
    frame = pd.DataFrame({0: [5]})
    with pytest.raises(TypeError, match=r"to_dict\('records'\)"):
        check(lambda n: 1, frame)
    for call in ("HeapGame(lambda _: frame).grundy(1)", "graph_route({0: frame})"):
        with pytest.raises(TypeError, match="one column"):
            evaluate(call, frame=frame)
    with pytest.raises(TypeError, match="lives"):
        reference.survivor(3, lives={1: 3, 2: 1, 3: 1})
