"""Which Rust files may name which: no cycle in any folder, and layers that only look down."""

import graphlib
import re
from collections import defaultdict
from pathlib import Path

import pytest

RUST = Path(__file__).resolve().parents[2] / "rust"
# A part may name those of its own layer or an earlier one. Cycles are tested apart.
LAYERS = {
    (): [
        ["error", "vectors"],
        ["budget"],
        ["integer", "support", "method"],
        ["two_players"],
        ["circle", "heaps", "positions"],
    ],
    ("circle",): [
        ["count", "rules", "normal_form", "query"],
        ["simulate", "order", "walks"],
        ["seat", "lazy_play", "repeating_lives"],
        ["select"],
        ["feline"],
        ["questions", "permutation", "batch", "inverse"],
    ],
    ("heaps",): [
        ["values", "cache", "listed", "period", "moves", "nim_product"],
        ["table", "interval"],
        ["grundy"],
        ["rules", "losing_count"],
        ["position", "derivation"],
        ["outcome"],
        ["genus"],
        ["select"],
        ["game"],
        ["arrays", "misere", "outcome_period", "take_alone"],
        ["saved"],
    ],
}
TEST_ONLY = {"naive", "testing"}


def without_tests(text):
    text = re.sub(r"//.*", "", text)
    text = re.sub(r"^#\[cfg\(test\)\]\n.*\{\n(?:.*\n)*?\}", "", text, flags=re.MULTILINE)
    return re.sub(r"#\[cfg\(test\)\]\n[^;{]*;|pub\((in [\w:]+|\w+)\)", "", text)


def paths_in(tree):
    """`a::{b, c::{self, d as e}}` gives `a::b`, `a::c` and `a::c::d`, each with its new name."""
    stack, path, last = [()], (), None
    for token in [*re.findall(r"\w+(?: as \w+)?|[{},*]", tree), ","]:
        if token == "{":
            stack.append(path)
        elif token in ",}":
            if last not in ("{", "}", ","):
                name, _, alias = path[-1].partition(" as ")
                whole = (*path[:-1], name) if name != "self" else path[:-1]
                yield alias or whole[-1], whole
            if token == "}":
                stack.pop()
            path = stack[-1]
        else:
            path = (*path, token)
        last = token


def imports(source):
    """The modules that each module names outside its tests, with re-exports followed."""
    texts = {}
    for file in source.rglob("*.rs"):
        module = file.relative_to(source).with_suffix("").parts
        if not TEST_ONLY & {*module}:
            texts[module[:-1] if module[-1] in ("mod", "lib") else module] = file.read_text("utf-8")
    used, named = {}, {}
    for module, text in texts.items():
        parts = re.split(r"(?m)^ *(?:pub )?use ([^;]+);", without_tests(text))
        used[module] = dict(pair for tree in parts[1::2] for pair in paths_in(tree))
        inline = re.findall(r"\w+(?:::\w+)+", " ".join(parts[::2]))
        named[module] = [*used[module].values(), *(path.split("::") for path in inline)]

    def home(module, path):
        for index, name in enumerate(path):
            if name in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[name]
            elif (*module, name) in texts:
                module = (*module, name)
            elif used[module].get(name, (name,))[0] != name:
                return home(module, (*used[module][name], *path[index + 1 :]))
            else:
                break
        return module

    return {module: {home(module, path) for path in paths} for module, paths in named.items()}


def by_folder(graph):
    """For each folder, which of its files and subfolders name which. With its `mod.rs`, the files
    of a folder make up one module, so that file is left out."""
    folders = defaultdict(lambda: defaultdict(dict))
    for module, others in graph.items():
        for other in others:
            for depth, (ours, theirs) in enumerate(zip(module, other, strict=False)):
                if ours != theirs:
                    example = f"{'/'.join(module)} -> {'/'.join(other)}"
                    folders[module[:depth]][ours][theirs] = example
                    break
    return folders


def cycles(graph):
    found = []
    for parts in by_folder(graph).values():
        try:
            graphlib.TopologicalSorter(parts).prepare()
        except graphlib.CycleError as error:
            ring = error.args[1]
            found.append([parts[a][b] for a, b in zip(ring[1:], ring, strict=False)])
    return found


@pytest.mark.parametrize("crate", ["core", "bindings"])
def test_no_files_import_in_a_cycle(crate):
    assert cycles(imports(RUST / crate / "src")) == []


@pytest.mark.parametrize("folder", LAYERS, ids="/".join)
def test_no_import_points_upwards(folder):
    height = {name: height for height, names in enumerate(LAYERS[folder]) for name in names}
    parts = by_folder(imports(RUST / "core" / "src"))[folder]
    pairs = [(ours, theirs) for ours in parts for theirs in parts[ours]]
    assert {name for pair in pairs for name in pair} <= height.keys(), "give each part its layer"
    assert [parts[a][b] for a, b in pairs if height[a] < height[b]] == []


def test_the_families_of_games_do_not_name_each_other():
    families = {"circle", "heaps", "positions"}
    for crate in ("core", "bindings"):
        parts = by_folder(imports(RUST / crate / "src"))[()]
        assert [parts[a][b] for a in families for b in families & parts[a].keys()] == []


def test_a_hidden_cycle_is_noticed(tmp_path):
    (tmp_path / "low").mkdir()
    (tmp_path / "lib.rs").write_text("pub use self::high::{Game as Top};")
    (tmp_path / "high.rs").write_text("use crate::low::{self, kernel::{run, Table}};")
    (tmp_path / "low" / "mod.rs").write_text("pub mod kernel;")
    kernel = tmp_path / "low" / "kernel.rs"
    kernel.write_text("#[cfg(test)]\nmod tests {\n    use crate::Top;\n}\n")
    assert cycles(imports(tmp_path)) == []
    kernel.write_text("fn run() { crate::Top::new(); }")
    assert [sorted(ring)[1] for ring in cycles(imports(tmp_path))] == ["low/kernel -> high"]
