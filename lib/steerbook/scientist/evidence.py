"""What the probes of one attempt say about each feature."""

from collections.abc import Sequence

import pandas as pd
import torch

from steerbook.scientist.activations import auroc
from steerbook.scientist.tools import MOST_TEXTS, Tools

TOP_K = 256
"""The most that the published tool's schema lets an agent ask for."""


class Evidence:
    """Probes each text once, so that only new ones use up the budget."""

    def __init__(self, tools: Tools) -> None:
        self._tools = tools
        self._seen: dict[str, dict[int, float]] = {}

    def candidates(self, positives: Sequence[str], controls: Sequence[str]) -> pd.DataFrame:
        """For each feature that fires on a positive text, by falling `contrast` of mean activations.

        `rank` is its mean rank on the positives, where a miss counts as just past those listed.
        """
        self._probe([*positives, *controls])
        features = sorted({feature for text in positives for feature in self._seen[text]})

        def table(texts: Sequence[str]) -> torch.Tensor:
            rows = [[self._seen[text].get(each, 0.0) for each in features] for text in texts]
            return torch.tensor(rows or [[0.0] * len(features)], dtype=torch.float64)

        own, others = table(positives), table(controls)
        places = [{feature: place for place, feature in enumerate(self._seen[text], 1)} for text in positives]
        columns = {
            "contrast": own.mean(0) - others.mean(0),
            "auroc": auroc(own, others),
            "rank": [sum(row.get(each, TOP_K + 1) for row in places) / len(places) for each in features],
            "on_positives": (own > 0).double().mean(0),
            "on_controls": (others > 0).double().mean(0),
        }
        found = pd.DataFrame(columns, index=pd.Index(features, name="feature"))
        return found.sort_values("contrast", ascending=False, kind="stable")

    def _probe(self, texts: Sequence[str]) -> None:
        new = [text for text in dict.fromkeys(texts) if text not in self._seen]
        for start in range(0, len(new), MOST_TEXTS):
            batch = new[start : start + MOST_TEXTS]
            for text, result in zip(batch, self._tools.probe_sae(batch, TOP_K)["results"], strict=True):
                self._seen[text] = {each["feature_id"]: each["activation"] for each in result["top_features"]}
