"""Agents that run outside steerbook: the Codex and Cursor command lines, and any chat endpoint."""

from steerbook.scientist.outside.codex import Codex
from steerbook.scientist.outside.cursor import Cursor
from steerbook.scientist.outside.endpoint import Endpoint
from steerbook.scientist.outside.service import serve_probe
from steerbook.scientist.tools import Scientist

__all__ = ["OUTSIDE_AGENTS", "make_outside_agent", "serve_probe"]

OUTSIDE_AGENTS: dict[str, type[Codex | Cursor | Endpoint]] = {
    each.name: each for each in (Codex, Cursor, Endpoint)
}


def make_outside_agent(
    name: str, *, model: str, effort: str | None = None, minutes: float = 60, endpoint: str | None = None
) -> Scientist:
    """Starts nothing and needs no key, so that stored attempts can be scored anywhere."""
    if name not in OUTSIDE_AGENTS:
        raise ValueError(f"There is no outside agent {name!r}. Choose from {', '.join(OUTSIDE_AGENTS)}.")
    return OUTSIDE_AGENTS[name](model, effort, minutes, endpoint)
