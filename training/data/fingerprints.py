"""Fingerprints of data and of code, by which finished work is known again."""

import ast
import hashlib
import inspect
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from types import ModuleType

from pydantic_core import to_json

from training import ROOT

# A package with its tables and other data, a module, a class or a function.
Code = ModuleType | Callable[..., object]
_Definition = ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef


def digest(inputs: object) -> str:
    """A fingerprint of settings, sentences, bytes and the like."""
    return hashlib.sha256(to_json(inputs, bytes_mode="base64")).hexdigest()


def digest_files(paths: Iterable[Path]) -> str:
    return digest(sorted(hashlib.sha256(path.read_bytes()).hexdigest() for path in paths if path.is_file()))


class CodeSnapshot:
    """The project's code as it is now. A file may be edited during a long run, which still runs the old code."""

    def __init__(self) -> None:
        packages = [marker.parent for marker in ROOT.glob("*/__init__.py")]
        self._sources = {path.resolve(): path.read_bytes() for package in packages for path in package.rglob("*.py")}

    def digest(self, code: Iterable[Code]) -> str:
        """Comments, docstrings and formatting do not count. Nor does what the code calls, unless that is named too."""
        return digest(sorted(part for named in code for part in self._parts(named)))

    def _parts(self, code: Code) -> list[str]:
        if not isinstance(code, ModuleType):
            code = inspect.unwrap(code)
            module = self._tree(Path(inspect.getfile(sys.modules[code.__module__])))
            return [ast.dump(_definition(module, code.__qualname__))]
        path = Path(inspect.getfile(code))
        if path.name != "__init__.py":
            return [ast.dump(self._tree(path))]
        files = [file for file in path.parent.rglob("*") if "__pycache__" not in file.parts]
        data = digest_files(file for file in files if file.suffix != ".py")
        return [data, *(ast.dump(self._tree(file)) for file in files if file.suffix == ".py")]

    def _tree(self, path: Path) -> ast.Module:
        tree = ast.parse(self._sources.get(path.resolve()) or path.read_bytes())
        for node in ast.walk(tree):
            if isinstance(node, ast.Module | _Definition) and ast.get_docstring(node) is not None:
                del node.body[0]
        return tree


def _definition(module: ast.Module, qualified_name: str) -> ast.AST:
    """A nested function counts with all of the function around it, whose variables it may use."""
    scope: ast.Module | _Definition = module
    for name in qualified_name.partition(".<locals>")[0].split("."):
        scope = {node.name: node for node in scope.body if isinstance(node, _Definition)}[name]
    return scope
