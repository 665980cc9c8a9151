"""Schema Lab: does this schema make the model call my tool correctly, and if not, what should change?

The API is in schemalab.api, which loads when one of its names is first used.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from schemalab.api import Experiment, Finding, GateError, LabError, Result, import_tools, lint, load, run

__version__ = "0.1.0"
__all__ = ["Experiment", "Finding", "GateError", "LabError", "Result", "import_tools", "lint", "load", "run"]


class _Package(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module 'schemalab' has no attribute '{name}'")
        return getattr(import_module("schemalab.api"), name)

    def __setattr__(self, name: str, value: Any) -> None:
        # Importing the package schemalab.lint would otherwise put it in the place of the function.
        if not (name in __all__ and isinstance(value, ModuleType)):
            super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *__all__]


sys.modules[__name__].__class__ = _Package
