"""Chooses a judge from a notebook's parameters."""

from typing import Literal

from steerbook.core.judge import Judge
from steerbook.core.lab import Lab
from steerbook.core.own_judge import OwnJudge
from steerbook.core.profiles import DType
from steerbook.records.parameters import check_value
from steerbook.records.run import Run

JudgeName = Literal["local", "azure", "endpoint", "self"]
RATINGS = "judge/ratings"


def make_judge(
    run: Run,
    judge: JudgeName = "local",
    model: str | None = None,
    endpoint: str | None = None,
    dtype: DType | None = None,
    lab: Lab | None = None,
) -> Judge:
    """Its ratings are kept in the run. `model` replaces bart-large-mnli, or on Azure gpt-4o."""
    judge = check_value("judge", judge, JudgeName)
    if (judge == "endpoint") != bool(endpoint) or (endpoint and not model):
        raise ValueError(
            f"judge={judge!r} does not go with judge_endpoint={endpoint!r} and judge_model={model!r}. "
            "For an OpenAI-compatible server give judge='endpoint' and both of those."
        )
    if judge == "self":
        if lab is None:
            raise ValueError(
                "judge='self' is for the contagion study only. Give 'local', 'azure' or 'endpoint'."
            )
        return OwnJudge(lab, run.shards(RATINGS))
    # Each kind imports libraries that the other has no use for.
    if judge == "local":
        from steerbook.core.local_judge import LocalJudge

        return LocalJudge(model, run.device, dtype or "auto", run.shards(RATINGS))
    from steerbook.core.api_judge import ApiJudge

    return ApiJudge(model or "gpt-4o", endpoint, run.shards(RATINGS))
