import ast
import re
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import analyzer

PACKAGE = Path(analyzer.__file__).parent
LAYERS = [
    "version",
    "english",
    "errors",
    "exact",
    "arguments",
    "progress",
    "answer",
    "game",
    "words",
    "counting",
    "reading",
    "questions",
    "writing",
    "web",
    "cli",
    "__main__",
]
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
    graph["analyzer.answer"].remove("analyzer.writing.render")  # by which a result shows itself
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
    for module in pure - {"analyzer.game.builtin"}:  # which loads the built-in bets
        assert not imports(module) & {"os", "sys", "io", "pathlib", "random"}, module
        assert "numpy" not in imports(module) or module == "analyzer.counting.pairs"
        for node in ast.walk(TREES[module]):
            assert not (isinstance(node, ast.Constant) and isinstance(node.value, float)), module
            assert not (
                isinstance(node, ast.Call)
                and getattr(node.func, "id", "") in ("open", "print", "float")
            ), module


def test_the_recount_shares_no_logic_with_the_count():
    """It may take the parsed conditions and the data of a game, but nothing that reads them."""
    own = {
        f"analyzer.questions.verify.{name}" for name in ("hands", "house", "recount", "repricing")
    }
    data = "InputError parse_condition Relation Condition Fact Game Junction Ladder Line Negation Result Rules Section facts"
    for module in own:
        taken = {
            alias.name
            for node in ast.walk(TREES[module])
            if isinstance(node, ast.ImportFrom) and node.module in TREES.keys() - own
            for alias in node.names
        }
        assert taken <= set(data.split())


def test_no_two_modules_give_one_name_to_a_class():
    homes = defaultdict(set)
    for module, tree in TREES.items():
        for node in tree.body:
            aliases = [
                target.id for target in getattr(node, "targets", ()) if hasattr(target, "id")
            ]
            for name in [node.name] if isinstance(node, ast.ClassDef) else aliases:
                if re.fullmatch(r"_?[A-Z][a-z]\w*", name):
                    homes[name.lstrip("_")].add(module)
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}
    assert homes["Section"] == {"analyzer.game.paytable"}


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


def test_rendering_a_table_imports_little():
    program = (
        "import sys, analyzer; hands = analyzer.hands(); before = set(sys.modules); "
        "analyzer.render(hands); print(*(set(sys.modules) - before))"
    )
    added = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "analyzer.writing.pages.returns" in added
    assert [name for name in added if name.startswith(("numpy", "analyzer.questions"))] == []
    assert sum(name.startswith("analyzer") for name in added) <= 12


def test_analyzing_needs_no_third_party_package():
    program = (
        "import analyzer; print(analyzer.analyze(analyzer.load()).bets['ante_play'].house_edge)"
    )
    printed = subprocess.check_output(
        [sys.executable, "-S", "-c", program], cwd=PACKAGE.parent, text=True
    )
    assert printed == "686689/20358520\n"


def test_only_serve_imports_the_page():
    command = [sys.executable, "-X", "importtime", "-m", "analyzer", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "analyzer.cli.serving" in imported
    assert not any(
        name in imported for name in ("analyzer.web", "starlette", "uvicorn", "pydantic")
    )
