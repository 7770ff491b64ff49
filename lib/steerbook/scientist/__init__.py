"""The SAE scientist study: an agent hunts for a concept's feature, and its choice is scored."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from steerbook.scientist.scoring import score

__all__ = ["score"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"steerbook.scientist has no {name!r}.")
    return getattr(import_module("steerbook.scientist.scoring"), name)
