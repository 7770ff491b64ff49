"""The pieces from which the schemas of users' files are built."""

import unicodedata
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from steerbook.records.text_files import SUFFIXES, read_texts

LONGEST_TEXT = 20_000
Schema = TypeVar("Schema", bound=BaseModel)


def _tidy(text: str) -> str:
    # Pasted text may hold split accents and no-break spaces, which look the same but are other tokens.
    if not text.strip():
        raise ValueError("is blank; write a text there")
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}; shorten it")
    return unicodedata.normalize("NFC", text.strip().replace("\N{NO-BREAK SPACE}", " "))


def _not_empty(texts: tuple[str, ...]) -> tuple[str, ...]:
    if not texts:
        raise ValueError("is empty; add at least one")
    return texts


def _names_a_folder(name: str) -> str:
    if not name[0].isalnum() or not all(each.isalnum() or each in "_-" for each in name):
        raise ValueError(f"{name!r} will name a folder; use letters, digits, '_' and '-', such as my-concept")
    return name


def named_file(value: Any, info: ValidationInfo) -> Path | None:
    """The text or CSV file that stands in a field's place, counted from the folder of the file being read."""
    if isinstance(value, str | Path) and Path(value).suffix.lower() in SUFFIXES:
        return Path(info.context or ".") / Path(value).expanduser()
    return None


def _from_a_file(value: Any, info: ValidationInfo) -> Any:
    return read_texts(path) if (path := named_file(value, info)) else value


Text = Annotated[str, AfterValidator(_tidy)]
Lines = Annotated[tuple[Text, ...], BeforeValidator(_from_a_file)]
"""A list, or the path of a text or CSV file."""
Texts = Annotated[Lines, AfterValidator(_not_empty)]
Id = Annotated[Text, AfterValidator(_names_a_folder)]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Versioned(Frozen):
    format: Literal["1"] = "1"

    @field_validator("format", mode="before")
    @classmethod
    def _as_text(cls, value: Any) -> str:
        return str(value)  # a file gives text, and Python code a number


def validated(source: Path | str, schema: type[Schema], content: Any) -> Schema:
    """An error names `source`, which is usually a file, and the field and the remedy."""
    try:
        return schema.model_validate(content, context=Path(source).parent)
    except ValidationError as error:
        problem = error.errors()[0]
        got = f"got {problem['input']!r:.60}."
        remedies = {
            "missing": "is missing; add it",
            "extra_forbidden": "is not a known field; correct its spelling or remove it",
            "value_error": problem["msg"].removeprefix("Value error, ").removesuffix("."),
            "string_type": f"{got} Put text in quotes if it holds `: ` or starts with a bracket or a brace",
            "tuple_type": f"{got} Write a list, such as [first, second]",
            "model_type": f"{got} Write named fields, such as `name: value`",
            "dict_type": f"{got} Write named entries, such as `name: value`",
        }
        remedy = remedies.get(problem["type"], f"{got} {problem['msg']}")
        field = ".".join(map(str, problem["loc"]))
        raise ValueError(": ".join(filter(None, [str(source), field, remedy])) + ".") from None
