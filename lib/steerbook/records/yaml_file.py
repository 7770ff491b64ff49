"""Reads a user's YAML file into a schema, with errors that name the field and the remedy."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any

import yaml
from yaml.reader import ReaderError

from steerbook.records.schema import Schema, validated
from steerbook.records.text_files import read_bytes


class _Loader(yaml.BaseLoader):
    """Keeps every scalar as text, so that `no` and `007` survive; the schema converts the rest."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        # PyYAML would keep the last of two equal keys, and so drop half of a pasted list without a word.
        first: dict[str, int] = {}
        for place, (key, _) in enumerate(node.value):
            if first.setdefault(repr(key.value), place) != place:
                problem = f"{key.value!r} appears twice; merge the two"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def yaml_files(folder: Path) -> list[Path]:
    # Names that start with a dot are editors' locks and macOS's metadata.
    return [path for path in sorted(folder.glob("[!.]*")) if path.suffix.lower() in (".yaml", ".yml")]


def load_yaml(path: Path) -> Any:
    try:
        content = yaml.load(read_bytes(path), _Loader)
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
    return validated(path, schema, load_yaml(path))
