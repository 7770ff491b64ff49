"""Whether a text has broken down. The tests count characters, so they hold in scripts without spaces too."""

import re
import unicodedata
from typing import Literal

Fault = Literal["empty", "loops", "garbled"]
_RUN = 12  # characters: two or three English words
_MOST_REPEATED = 0.4
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
"""Thai, Lao, Burmese, Khmer, Japanese and Chinese, which put no spaces between words."""
_TOO_LONG = re.compile(rf"[^\W\d_{UNSPACED}]{{30,}}")  # for a word
_STAMMER = re.compile(
    r"(?<!\S)([^\W\d_]+)(?: +\1(?!\S))+|[,;\uff0c\u3001](?: ?[,;\uff0c\u3001])+", re.IGNORECASE
)


def is_fluent(text: str) -> bool:
    """For a reply that should be a sentence or more: it passes both tests below, and does not stammer."""
    # One doubled word can be grammar, as in "had had" or "nous nous".
    return fault(text) is None and not degenerate(text) and len(_STAMMER.findall(text)) < 2


def degenerate(text: str) -> bool:
    """SAEScientist-Bench's test: under 8 words and marks, or under 35% of them distinct.

    There only ASCII words count. Here those of any script do, and without spaces two characters are a word.
    """
    # To a regular expression, a vowel sign or a loose accent would end the word.
    bare = "".join(each for each in text.casefold() if unicodedata.category(each)[0] != "M")
    units = re.findall(rf"[{UNSPACED}]{{1,2}}|[^\W{UNSPACED}]+|\S", bare)
    return len(units) < 8 or len(set(units)) < 0.35 * len(units)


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
    run_together = sum(map(len, _TOO_LONG.findall(text)))
    sound = wordlike >= 0.5 * len(marks) and broken <= 0.02 * len(marks) and run_together <= 0.2 * len(marks)
    return None if sound else "garbled"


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
