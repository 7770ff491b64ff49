"""Reads a user's YAML file into a schema, with errors that name the field and the remedy."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from yaml.reader import ReaderError

Schema = TypeVar("Schema", bound=BaseModel)


class _Loader(yaml.BaseLoader):
    """Keeps every scalar as text, so that `no` and `007` survive; the schema converts the rest."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        # PyYAML would keep the last of two equal keys, and so drop half of a pasted list without a word.
        keys = [key.value for key, _ in node.value]
        for place, (key, _) in enumerate(node.value):
            if key.value in keys[:place]:
                problem = f"{key.value!r} appears twice; merge the two"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def yaml_files(folder: Path) -> list[Path]:
    # Names that start with a dot are editors' locks and macOS's metadata.
    return [path for path in sorted(folder.glob("[!.]*")) if path.suffix.lower() in (".yaml", ".yml")]


def load_yaml(path: Path) -> Any:
    try:
        with path.open("rb") as stream:
            content = yaml.load(stream, _Loader)
    except OSError as error:
        raise ValueError(f"Cannot read {path} ({error.strerror}). Give the path of a .yaml file.") from None
    except ReaderError as error:
        raise ValueError(
            f"{path} has an unreadable character at position {error.position}. Save it as UTF-8 plain text."
        ) from error
    except yaml.YAMLError as error:
        raise ValueError(
            f"{path} is not valid YAML: {error}\nFix that line. Spaces must be plain ones, and never tabs."
        ) from error
    if not content:
        raise ValueError(f"{path} is empty. Remove it, or start from a copy of a shipped task file.")
    return content


def read_yaml(path: Path, schema: type[Schema]) -> Schema:
    content = load_yaml(path)
    try:
        return schema.model_validate(content)
    except ValidationError as error:
        problem = error.errors()[0]
        got = f"got {problem['input']!r:.60}."
        remedies = {
            "missing": "is missing; add it",
            "extra_forbidden": "is not a known field; correct its spelling or remove it",
            "value_error": problem["msg"].removeprefix("Value error, "),
            "string_type": f"{got} Put text in quotes if it holds `: ` or starts with a bracket or a brace",
            "tuple_type": f"{got} Write a list, such as [first, second]",
            "model_type": f"{got} Write named fields, such as `name: value`",
            "dict_type": f"{got} Write named entries, such as `name: value`",
        }
        remedy = remedies.get(problem["type"], f"{got} {problem['msg']}")
        field = ".".join(map(str, problem["loc"]))
        raise ValueError(": ".join(filter(None, [str(path), field, remedy])) + ".") from None
