"""A text as pieces that can be shown, each with the features that are active on it."""

from dataclasses import dataclass

from steerbook.core.lab import Lab
from steerbook.records.files import Row


@dataclass
class Piece:
    text: str
    active: dict[int, float]


def read_pieces(lab: Lab, text: str, layer: int | None = None) -> list[Piece]:
    """One piece a token, which together spell `text`.

    Tokens that share a character, as in most scripts but Latin, become one piece with each feature's
    strongest activation. The first token has no features.
    """
    if not text:
        return []
    dictionary = lab.dictionary(layer)
    activations = [{}, *dictionary.active(lab.read([text], dictionary.layer)[0][dictionary.layer])[1:]]
    pieces: list[Piece] = []
    shown = 0
    spans = lab.tokenizer(text, return_offsets_mapping=True, verbose=False)["offset_mapping"]
    for (start, stop), row in zip(spans, activations, strict=True):
        if start >= shown or not pieces:
            pieces.append(Piece("", {}))
        piece = pieces[-1]
        piece.text, shown = piece.text + text[shown:stop], max(shown, stop)
        for feature, value in row.items():
            piece.active[feature] = max(value, piece.active.get(feature, 0))
    pieces[-1].text += text[shown:]
    return pieces


def peaks(pieces: list[Piece], count: int) -> list[Row]:
    """The features that reach the highest activations, each with the piece where it does."""
    best: dict[int, Row] = {}
    for piece in pieces:
        for feature, value in piece.active.items():
            if feature not in best or value > best[feature]["activation"]:
                best[feature] = {"feature": feature, "activation": value, "token": piece.text}
    return sorted(best.values(), key=lambda row: -row["activation"])[:count]
