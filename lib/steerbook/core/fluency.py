"""Whether a text has broken down. The tests count characters, so they hold in scripts without spaces too."""

import unicodedata
from typing import Literal

Fault = Literal["empty", "loops", "garbled"]
_RUN = 12  # characters: two or three English words
_MOST_REPEATED = 0.4


def fault(text: str) -> Fault | None:
    """None for a text that passes. Well-formed nonsense passes too: only a model could tell."""
    marks = [each for each in text if not each.isspace()]
    if not marks:
        return "empty"
    if repeated_share(text) > _MOST_REPEATED:
        return "loops"
    wordlike = sum(unicodedata.category(each)[0] in "LMN" for each in marks)
    # A reply that is cut inside a character ends in one replacement mark.
    broken = text.rstrip("\ufffd").count("\ufffd")
    return "garbled" if wordlike < 0.5 * len(marks) or broken > 0.02 * len(marks) else None


def repeated_share(text: str) -> float:
    """The share of its runs of characters that came earlier in the text, or in its second half if higher.

    A reply often starts well and then gets stuck.
    """
    plain = " ".join(text.casefold().split())
    seen, repeats = set(), []
    for start in range(len(plain) - _RUN + 1):
        repeats.append((run := plain[start : start + _RUN]) in seen)
        seen.add(run)
    late = repeats[len(repeats) // 2 :]
    return max(sum(repeats) / len(repeats), 0.7 * sum(late) / len(late)) if repeats else 0.0
