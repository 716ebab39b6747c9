import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import analyzer

PACKAGE = Path(analyzer.__file__).parent
LAYERS = "english errors exact files writing progress output game counting gamefiles paste analysis commands publish web cli __main__".split()  # noqa: SIM905
TREES = {
    ".".join(("analyzer", *path.relative_to(PACKAGE).with_suffix("").parts)).removesuffix(
        ".__init__"
    ): ast.parse(path.read_text("utf-8"))
    for path in PACKAGE.rglob("*.py")
    if path != PACKAGE / "__init__.py"
}


def imports(module):
    found = set()
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {
                name if (name := f"{node.module}.{alias.name}") in TREES else node.module
                for alias in node.names
            }
    return found


def layer(module):
    return LAYERS.index(module.split(".")[1])


def test_imports_run_one_way():
    graph = {module: imports(module) & TREES.keys() for module in TREES}
    upward = [
        (module, other)
        for module in graph
        for other in graph[module]
        if layer(other) > layer(module)
    ]
    assert upward == []
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)  # a cycle would raise


def test_the_game_and_the_counting_do_no_io_and_hold_no_floats():
    pure = {module for module in TREES if LAYERS[layer(module)] in ("game", "counting")}
    for module in pure - {"analyzer.game.keys"}:  # which loads the built-in bets
        assert not imports(module) & {"os", "sys", "io", "pathlib", "random"}, module
        assert "numpy" not in imports(module) or module.endswith((".arrays", ".seen"))
        for node in ast.walk(TREES[module]):
            assert not (isinstance(node, ast.Constant) and isinstance(node.value, float)), module
            assert not (
                isinstance(node, ast.Call)
                and getattr(node.func, "id", "") in ("open", "print", "float")
            ), module


def test_the_recount_shares_no_logic_with_the_count():
    """It may take the parsed conditions and the data of a game, but nothing that reads them."""
    own = {"analyzer.commands.verify.house", "analyzer.commands.verify.recount"}
    data = "InputError parse_condition Relation Condition Fact Game Junction Ladder Line Negation Result Rules Section facts"
    for module in own:
        taken = {
            alias.name
            for node in ast.walk(TREES[module])
            if isinstance(node, ast.ImportFrom) and node.module in TREES.keys() - own
            for alias in node.names
        }
        assert taken <= set(data.split())


def test_nothing_private_is_imported():
    taken = [
        f"{getattr(node, 'module', '')}.{alias.name}"
        for tree in TREES.values()
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    ]
    assert "typer.core.TyperGroup" in taken
    assert [name for name in taken if re.search(r"(^|\.)_(?!_)", name)] == []


def test_analyzing_needs_no_third_party_package():
    program = "import analyzer; print(analyzer.analyze().to_dict()['bets']['ante_play']['house_edge']['exact'])"
    printed = subprocess.check_output(
        [sys.executable, "-S", "-c", program], cwd=PACKAGE.parent, text=True
    )
    assert printed == "686689/20358520\n"


def test_only_serve_imports_the_page():
    command = [sys.executable, "-X", "importtime", "-m", "analyzer", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "analyzer.cli.commands" in imported
    assert not any(
        name in imported for name in ("analyzer.web", "starlette", "uvicorn", "pydantic")
    )


def test_type_checkers_see_the_names_that_python_does():
    stub = ast.parse((PACKAGE / "__init__.pyi").read_text("utf-8"))
    homes = {a.name: node.module for node in stub.body if isinstance(node, ast.ImportFrom) for a in node.names}  # fmt: skip
    assert homes == {name: getattr(analyzer, name).__module__ for name in analyzer.__all__}
