"""What a feature means: the tokens it promotes, the texts it fires on, its neighbours and its effects.

One pass over a corpus keeps the top contexts of every feature, so that a further card reads no corpus.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from steerbook.core import corpus, samples
from steerbook.core.lab import Lab
from steerbook.core.naming import describe_feature, logit_lens
from steerbook.core.training import ordinary
from steerbook.records.files import Row
from steerbook.records.paths import reference_folder
from steerbook.records.progress import progress
from steerbook.records.run import Run
from steerbook.records.shards import Shards, digest

METHOD = 1
CONTEXTS_TABLE = "features/contexts"
CONTEXTS = 6
TEXT_TOKENS = 40
FOLLOWING_TOKENS = 4
OPENING = "The first thing I noticed was"
_CHUNK_TEXTS = 64


@dataclass(frozen=True)
class Contexts:
    layer: int
    texts: list[str]
    tokens: int
    """How many were read, without the masked ones."""
    firings: list[int]
    """For each feature, the number of tokens on which it is active."""
    top: list[list[tuple[int, int, float]]]
    """For each feature: text, position and activation, strongest first and one to a text."""


def neighbours(lab: Lab, feature: int, layer: int | None = None, count: int = 10) -> list[Row]:
    """The features whose decoder directions are nearest by cosine."""
    dictionary = lab.dictionary(layer)
    cosines = dictionary.directions @ dictionary.directions[dictionary.checked(feature)]
    cosines[feature] = -torch.inf
    return [
        {"feature": other, "cosine": cosines[other].item(), "name": describe_feature(lab, other, layer)}
        for other in cosines.topk(min(count, dictionary.size - 1)).indices.tolist()
    ]


def corpus_texts(lab: Lab, run: Run, source: str, count: int) -> list[str]:
    """Up to `count` distinct texts from a source of `corpus.documents`, each cut to its first tokens."""
    if count < 1:
        raise ValueError(f"texts must be 1 or more, not {count}.")
    # The surplus makes up for held-out and repeated texts.
    documents = corpus.documents(lab, run, source, sample_count=count + count // 8 + 1)
    # A chat would spend all its tokens on the system prompt, so only its reply is taken.
    whole = [(each if isinstance(each, str) else each[-1]["content"]).strip() for each in documents]
    random.Random(run.seed).shuffle(whole)
    texts: dict[str, None] = {}
    for text in whole:
        if len(texts) == count:
            break
        if len(spans := token_spans(lab, text)) > 1:
            texts[text[: max(stop for _, stop in spans[:TEXT_TOKENS])]] = None
    if not texts:
        raise ValueError(f"The source {source!r} has no text of two tokens or more. Give a longer one.")
    return list(texts)


def scan(lab: Lab, texts: Sequence[str], layer: int | None = None) -> Contexts:
    """Reads the texts once. First tokens, special tokens and tokens of huge norm are masked."""
    dictionary = lab.dictionary(layer)
    special = torch.tensor(lab.tokenizer.all_special_ids)
    firings, tokens = torch.zeros(dictionary.size, dtype=torch.long), 0
    # [CONTEXTS, features]; a place is a text's number and a position.
    best = torch.zeros(CONTEXTS, dictionary.size)
    places = torch.zeros(CONTEXTS, dictionary.size, 2, dtype=torch.long)
    for numbers in progress(range(len(texts)), _CHUNK_TEXTS, "texts"):
        peaks, found = [best], [places]
        readings = lab.read([texts[number] for number in numbers], dictionary.layer)
        for number, reading in zip(numbers, readings, strict=True):
            hidden, ids = reading[dictionary.layer], lab.encoder.request(texts[number], None, False).tokens
            kept = ordinary(hidden) & ~torch.isin(torch.tensor(ids), special) & (torch.arange(len(ids)) > 0)
            activations = dictionary.encode(hidden) * kept[:, None]
            firings += (activations > 0).sum(0)
            tokens += int(kept.sum())
            peak, position = activations.max(0, keepdim=True)
            peaks.append(peak)
            found.append(torch.stack([torch.full_like(position, number), position], -1))
        best, rows = torch.cat(peaks).topk(CONTEXTS, dim=0)
        places = torch.cat(found).take_along_dim(rows[..., None], 0)
    top = [
        [(text, at, float(f"{value:.3g}")) for (text, at), value in zip(*column, strict=True) if value > 0]
        for column in zip(places.transpose(0, 1).tolist(), best.T.tolist(), strict=True)
    ]
    return Contexts(dictionary.layer, list(texts), tokens, firings.tolist(), top)


def stored_contexts(
    lab: Lab, run: Run, source: str, count: int, layer: int | None = None, borrow: bool = False
) -> Contexts:
    """`scan` of a corpus. `borrow` takes the reference run's largest, if it is of this model and SAE."""
    identity = _identity(lab, layer) | {"source": source}
    reference = Shards(reference_folder() / "shards" / CONTEXTS_TABLE).all() if borrow else ()
    if matching := [rows[0] for key, rows in reference if identity.items() <= key.items()]:
        print("Using the reference run's contexts, made for this model, SAE and layer.")
        return Contexts(**max(matching, key=lambda row: len(row["texts"])))
    texts = corpus_texts(lab, run, source, count)
    key = identity | {"dtype": lab.dtype, "corpus": digest(texts)}
    return Contexts(**run.shards(CONTEXTS_TABLE).once(key, lambda: [vars(scan(lab, texts, layer))])[0])


def stored_cards(
    lab: Lab, run: Run, features: Sequence[int], contexts: Contexts, dose: float, new_tokens: int
) -> list[Row]:
    if not features:
        raise ValueError("features=[] makes no card. Give a feature, or leave it out for the catalogue's.")
    features = list(dict.fromkeys(map(lab.dictionary(contexts.layer).checked, features)))
    key = _identity(lab, contexts.layer) | {"dtype": lab.dtype, "corpus": digest(contexts.texts)}
    key |= {"features": features, "dose": dose, "new_tokens": new_tokens}
    return run.shards("features/cards").once(
        key, lambda: make_cards(lab, features, contexts, dose, new_tokens)
    )


def make_cards(
    lab: Lab, features: Sequence[int], contexts: Contexts, dose: float = 0.3, new_tokens: int = 24
) -> list[Row]:
    """One card a feature, as plain data for `views.card`."""
    layer, doses = contexts.layer, (-abs(dose), 0.0, abs(dose))
    edits = [lab.edit({feature: each}, layer) for feature in features for each in doses]
    replies = iter(lab.generate([OPENING] * len(edits), edits, new_tokens, chat=False))
    cards: list[Row] = []
    for feature in features:
        [logits] = logit_lens(lab, [feature], layer)
        cards.append(
            {
                "feature": feature,
                "layer": layer,
                "name": describe_feature(lab, feature, layer),
                "promoted": _top_tokens(lab, logits, 30),
                "suppressed": [(token, -value) for token, value in _top_tokens(lab, -logits, 30)],
                "texts": len(contexts.texts),
                "density": contexts.firings[feature] / max(1, contexts.tokens),
                "contexts": _ablated_contexts(lab, feature, contexts),
                "neighbours": neighbours(lab, feature, layer),
                "opening": OPENING,
                "steered": [{"dose": each, "text": next(replies).text} for each in doses],
                "model_label": None,
                "labelled_by": lab.identity["model"],
            }
        )
    firing = [card for card in cards if card["contexts"]]
    requests = [samples.as_chat(lab, _label_request(card), "The common theme is") for card in firing]
    for card, reply in zip(firing, lab.generate(requests, max_new_tokens=12, chat=False), strict=True):
        sentence = reply.text.strip(" :\n").split("\n")[0].split(". ")[0]
        card["model_label"] = sentence.removeprefix("that ").strip(' ."') or None
    return cards


def _ablated_contexts(lab: Lab, feature: int, contexts: Contexts) -> list[Row]:
    """`ablation` is the change in the log-probability of the next few tokens, with the feature at zero."""
    rows: list[Row] = []
    for number, position, activation in contexts.top[feature]:
        text = contexts.texts[number]
        spans = token_spans(lab, text)
        start, stop = spans[position]
        end = max(right for _, right in spans[position : position + 1 + FOLLOWING_TOKENS])
        pieces = {"before": text[:start], "token": text[start:stop], "after": text[stop:end]}
        rows.append(pieces | {"activation": activation, "ablation": None})
    followed = [row for row in rows if row["after"]]
    if followed:
        prompts = [row["before"] + row["token"] for row in followed]
        plain, ablated = (
            lab.score(prompts, [[row["after"]] for row in followed], edit, chat=False)
            for edit in (None, lab.ablate(feature, contexts.layer))
        )
        for row, [one], [other] in zip(followed, plain, ablated, strict=True):
            row["ablation"] = other.total - one.total
    return rows


def _label_request(card: Row) -> str:
    lines = [f"{row['before'][-50:]}[{row['token']}]{row['after']}".split() for row in card["contexts"]]
    listed = "\n".join(f"- {' '.join(words)}" for words in lines)
    return f"{listed}\n\nIn a few words, what do the parts in square brackets have in common?"


def _identity(lab: Lab, layer: int | None) -> Row:
    dictionary = lab.dictionary(layer)
    return {"method": METHOD, **lab.model_version, "sae": dictionary.digest, "layer": dictionary.layer}


def token_spans(lab: Lab, text: str) -> list[tuple[int, int]]:
    """Where each token of a raw text starts and stops."""
    return list(lab.tokenizer(text, return_offsets_mapping=True, verbose=False)["offset_mapping"])


def _top_tokens(lab: Lab, logits: Tensor, count: int) -> list[tuple[str, float]]:
    values, ids = (each.tolist() for each in logits.topk(count))
    return [(lab.tokenizer.decode(token), round(value, 2)) for token, value in zip(ids, values, strict=True)]
