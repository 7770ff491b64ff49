"""The pieces from which the schemas of users' files are built."""

import unicodedata
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, field_validator


def _tidy(text: str) -> str:
    # Pasted text may hold split accents and no-break spaces, which look the same but are other tokens.
    if not text.strip():
        raise ValueError("is blank; write a text there")
    return unicodedata.normalize("NFC", text.strip().replace("\N{NO-BREAK SPACE}", " "))


def _not_empty(texts: tuple[str, ...]) -> tuple[str, ...]:
    if not texts:
        raise ValueError("is empty; add at least one")
    return texts


def _names_a_folder(name: str) -> str:
    if not name[0].isalnum() or not all(each.isalnum() or each in "_-" for each in name):
        raise ValueError(f"{name!r} will name a folder; use letters, digits, '_' and '-', such as my-concept")
    return name


Text = Annotated[str, AfterValidator(_tidy)]
Texts = Annotated[tuple[Text, ...], AfterValidator(_not_empty)]
Id = Annotated[Text, AfterValidator(_names_a_folder)]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Versioned(Frozen):
    format: Literal["1"] = "1"

    @field_validator("format", mode="before")
    @classmethod
    def _as_text(cls, value: Any) -> str:
        return str(value)  # a file gives text, and Python code a number
