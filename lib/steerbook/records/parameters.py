"""A notebook's parameters, checked by name and type before any work starts."""

import ast
import difflib
import json
import os
import re
from collections.abc import Iterable, Mapping, MutableMapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args, get_origin

import yaml
from pydantic import ConfigDict, TypeAdapter, ValidationError

Size = Literal["smoke", "quick", "full"]

COMMON_TYPES: dict[str, Any] = {"profile": str, "size": Size, "run": str, "seed": int, "device": str}
_DEFAULTS = {"profile": "small", "size": "quick", "run": "scratch", "seed": 0, "device": "auto"}
_PAPERMILL_HEADER = "# Parameters\n"


@dataclass(frozen=True)
class Settings:
    """The five values every notebook takes, and in `parameters` the notebook's own."""

    profile: str
    size: Size
    run: str
    seed: int
    device: str
    parameters: dict[str, Any] = field(default_factory=dict)


def resolve_settings(
    profile: str | None = None,
    size: str | None = None,
    run: str | None = None,
    seed: int | None = None,
    device: str | None = None,
) -> Settings:
    """Each value left at None falls to its STEERBOOK_* variable, then to the default."""
    given = {"profile": profile, "size": size, "run": run, "seed": seed, "device": device}
    # The published counts are those of size "full".
    usual = {"size": "full"} if is_paper(resolve_setting("profile", profile)) else {}
    return Settings(**{name: resolve_setting(name, value, usual.get(name)) for name, value in given.items()})


def is_paper(profile: str) -> bool:
    return profile.partition(":")[0] == "paper"


def read_settings(namespace: MutableMapping[str, Any]) -> Settings:
    """Check a notebook's `globals()` against its parameters cell, and write converted values back."""
    types, injected = _declared_and_injected(namespace)
    refuse_unknown(injected, known=[*types, *COMMON_TYPES])
    settings = resolve_settings(**{name: namespace.get(name) for name in COMMON_TYPES})
    own = {
        name: check_value(name, namespace.get(name), annotation)
        for name, annotation in types.items()
        if name not in COMMON_TYPES
    }
    namespace.update(own)
    return replace(settings, parameters=own)


def declared_types(cell_source: str, namespace: Mapping[str, Any]) -> dict[str, Any]:
    """The type of each annotated assignment in a cell; `namespace` holds the names the types use."""
    return {name: eval(text, dict(namespace)) for name, text in _annotations(cell_source).items()}


def refuse_unknown(names: Iterable[str], known: Iterable[str]) -> None:
    known = sorted(set(known))
    for name in names:
        if name not in known:
            remedy = f"{suggestion(name, known)} The parameters are: {', '.join(known)}."
            raise ValueError(f"Unknown parameter {name!r}.{remedy}")


def check_value(name: str, value: Any, annotation: Any) -> Any:
    """`value` as the annotated type. Text from a command line, such as "[a, b]" or "false", is parsed."""
    adapter: TypeAdapter[Any] = TypeAdapter(
        annotation, config=ConfigDict(strict=True, allow_inf_nan=False, arbitrary_types_allowed=True)
    )
    for reading in _readings(value):
        with suppress(ValueError):
            return adapter.validate_python(reading)
        # JSON rules restore what papermill's transport loses: integer keys, tuples and paths.
        with suppress(ValueError, TypeError):
            return adapter.validate_json(json.dumps(reading))
    remedy = suggestion(value, _choices(annotation)) if isinstance(value, str) else ""
    if isinstance(value, int | float) and str in (annotation, *get_args(annotation)):
        remedy = f" To pass text that looks like a number, quote it (papermill: -r {name} VALUE)."
    raise ValueError(f"{name} must be {_describe(annotation)}, not {value!r}.{remedy}")


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence, with its leading space, that names the nearest choice; empty if none is near."""
    nearest = difflib.get_close_matches(word, list(choices), n=1)
    return f" Did you mean {nearest[0]!r}?" if nearest else ""


def faults(error: ValidationError) -> str:
    """Each field that a file got wrong, and how."""
    named = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
    return "; ".join(each.removeprefix(": ") for each in named)


def resolve_setting(name: str, value: Any, default: Any = None) -> Any:
    label = name
    if value is None:
        label = f"STEERBOOK_{name.upper()}"
        value = os.environ.get(label) or default or _DEFAULTS[name]
    value = check_value(label, value, COMMON_TYPES[name])
    if requirement := _unmet_requirement(name, value):
        raise ValueError(f"{label} must be {requirement}, not {value!r}.")
    return value


def _unmet_requirement(name: str, value: Any) -> str | None:
    match name:
        case "profile" if not value.strip():
            return "a profile's name, such as 'small', or the path of a TOML file"
        case "run" if not re.fullmatch(r"\w[\w.-]{0,99}", value):
            return "a folder name of up to 100 letters, digits, '.', '_' and '-', such as 'my-run'"
        # On macOS and Windows another spelling would name the same folder.
        case "run" if value != "reference" and value.lower().rstrip(".") == "reference":
            return "exactly 'reference', or a name unlike it"
        case "seed" if not 0 <= value < 2**32:
            return "a whole number from 0 to 2**32 - 1"
        case "device" if not re.fullmatch(r"auto|cpu|mps|cuda(:\d+)?", value):
            return "'auto', 'cpu', 'cuda', 'cuda:N' or 'mps'"
    return None


def _declared_and_injected(namespace: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    # IPython's input history tells a parameter from any other variable, which the namespace cannot.
    injected: list[str] = []
    for source in reversed(namespace.get("_ih", [])):
        if _annotations(source).keys() >= COMMON_TYPES.keys():
            return declared_types(source, namespace), injected
        if source.startswith(_PAPERMILL_HEADER) and not injected:
            injected = _assigned_names(source)
    # Scripts and nbval keep no history, and inject nothing.
    return dict(namespace.get("__annotations__", {})), []


def _statements(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except SyntaxError:  # the history also keeps cells that failed to run
        return []


def _annotations(source: str) -> dict[str, str]:
    return {
        statement.target.id: ast.unparse(statement.annotation)
        for statement in _statements(source)
        if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name)
    }


def _assigned_names(source: str) -> list[str]:
    return [ast.unparse(each.targets[0]) for each in _statements(source) if isinstance(each, ast.Assign)]


def _readings(value: Any) -> list[Any]:
    """What `value` may stand for, likeliest first."""
    if isinstance(value, str):
        with suppress(ValueError, yaml.YAMLError):
            if value.lstrip().startswith(("[", "{")):
                return [yaml.safe_load(value), value]
            # YAML would read 010 as 8, and 1e-3 as text.
            return [value, json.loads("null" if value == "None" else value.lower())]
    return [value]


def _choices(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return [str(choice) for choice in get_args(annotation)]
    return [choice for part in get_args(annotation) for choice in _choices(part)]


def _describe(annotation: Any) -> str:
    if get_origin(annotation) is Literal:
        return "one of " + ", ".join(map(repr, get_args(annotation)))
    return annotation.__name__ if type(annotation) is type else str(annotation).replace("typing.", "")
