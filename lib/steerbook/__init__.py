"""Read and steer language-model agents from the inside."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from steerbook.core.edits import Edit, Span
    from steerbook.core.lab import Lab, load
    from steerbook.core.recipe import load_recipe
    from steerbook.records.run import start

__all__ = ["Edit", "Lab", "Span", "load", "load_recipe", "start"]

# Imported on first use, so that drawing stored results never imports torch.
_HOMES = {
    "Edit": "core.edits",
    "Span": "core.edits",
    "Lab": "core.lab",
    "load": "core.lab",
    "load_recipe": "core.recipe",
    "start": "records.run",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"steerbook has no {name!r}. It offers {', '.join(__all__)}.")
    return getattr(import_module(f"steerbook.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
