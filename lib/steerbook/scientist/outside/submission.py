"""Reads an agent's choice by the published rules."""

import json
import re

from steerbook.records.files import Row
from steerbook.scientist.tools import AttemptFailed


def chosen_feature(file: str | None, last_message: str, feature_count: int, trace: list[Row]) -> int:
    """`file` is the text of submission.json. Only when there is none does the last message count."""
    texts = re.findall(r"\{[^{}]*\}", last_message) if file is None else [file]
    found = {_feature(text, feature_count) for text in texts}
    valid = [each for each in found if each is not None]
    if len(valid) == 1:
        return valid[0]
    seen = f"The last message names {len(valid)} features" if file is None else "submission.json is wrong"
    rule = f'It must hold exactly one {{"feature_id": N}}, with N from 0 to {feature_count - 1}.'
    raise AttemptFailed("invalid", f"{seen}. {rule}", trace)


def _feature(text: str, feature_count: int) -> int | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    feature = value.get("feature_id") if isinstance(value, dict) and len(value) == 1 else None
    return feature if type(feature) is int and 0 <= feature < feature_count else None
