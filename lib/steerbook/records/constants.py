"""Reads prompts out of a user's clone of a published system, without running any of its code."""

import ast
from pathlib import Path
from typing import Any

from steerbook.records.text_files import read_text


def read_constants(path: Path, *names: str) -> list[Any]:
    """The literals that a Python file assigns to these names."""
    try:
        assigned = [each for each in ast.parse(read_text(path)).body if isinstance(each, ast.Assign)]
        values = {ast.unparse(each.targets[0]): each.value for each in assigned}
        return [ast.literal_eval(values[name]) for name in names]
    except (SyntaxError, KeyError, ValueError) as error:
        raise ValueError(
            f"{path} does not give {', '.join(names)} as plain values ({error}). "
            "Check out the commit that docs/paper.md names."
        ) from None
