"""Labels every feature of an SAE with the words that it fires on and those that it promotes."""

import re
from collections.abc import Sequence
from functools import cache

from steerbook.core.cards import Contexts, token_spans
from steerbook.core.lab import Lab
from steerbook.core.naming import promoted_words
from steerbook.records.labels import Labels, find_labels
from steerbook.records.run import Run

_WEAKEST = 0.5  # of the feature's strongest activation; weaker contexts are mostly noise
_LONGEST = 24


def label_features(
    lab: Lab, run: Run, corpora: Sequence[Contexts], layer: int | None = None, chosen: bool = False
) -> Labels:
    """Makes the labels from scans of that layer, and stores them in the run."""
    dictionary, spans = lab.dictionary(layer), cache(lambda text: token_spans(lab, text))
    fires_on = []
    for feature in range(dictionary.size):
        found = [(value, each.texts[text], at) for each in corpora for text, at, value in each.top[feature]]
        found.sort(reverse=True)
        strong = (
            word_at(text, *spans(text)[at]) for value, text, at in found if value >= _WEAKEST * found[0][0]
        )
        fires_on.append(list(dict.fromkeys(strong)))
    promotes = promoted_words(lab, range(dictionary.size), layer)
    labels = Labels(fires_on, promotes, sum(each.tokens for each in corpora), chosen)
    labels.save(run.folder, _made_for(lab, layer))
    return labels


def load_labels(lab: Lab, run: Run, layer: int | None = None) -> Labels:
    """The stored labels, or else ones from the promoted words alone, which need no corpus."""
    return find_labels(run.folder, _made_for(lab, layer)) or label_features(lab, run, [], layer)


def word_at(text: str, start: int, stop: int) -> str:
    """The whole word around a token. A mark or line break says little, so it comes with the next word."""
    token = text[start:stop].strip(" ")
    if re.search(r"\w", token):
        start = text.index(token, start)
        before, after = re.findall(r"\w*$", text[max(0, start - _LONGEST) : start])[0], text[stop:]
        word = before + token + re.findall(r"^\w*", after)[0]
    else:
        word = token + re.findall(r"^\W?\w*", text[stop:])[0]
    return word.replace("\n", "↵").strip().lower()[:_LONGEST] or "␣"


def _made_for(lab: Lab, layer: int | None) -> dict[str, str]:
    return {**lab.model_version, "sae": lab.dictionary(layer).digest}
