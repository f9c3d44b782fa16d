import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
MAY_IMPORT = {
    "api": {"engine", "model"},
    "client": {"model"},
    "engine": {"graph", "resolution", "memory", "model"},
    "graph": {"cypher", "model"},
    "resolution": {"model"},
    "memory": {"model"},
    "cypher": set(),
    "model": set(),
}


def layers_imported_by(path):
    package = ".".join(("kithgraph", *path.relative_to(ROOT).parent.parts))
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        yield from (name.split(".")[1] for name in names if name.startswith("kithgraph."))


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_point_down(layer):
    imports = {(path, other) for path in (ROOT / layer).rglob("*.py") for other in layers_imported_by(path)}
    assert {(path.name, other) for path, other in imports if other not in {layer, *MAY_IMPORT[layer]}} == set()
