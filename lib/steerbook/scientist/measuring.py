"""The raw measurements of a submitted feature, from which its scores follow."""

from collections.abc import Sequence
from dataclasses import replace

from steerbook.core.judge import Judge
from steerbook.records.files import Row
from steerbook.scientist.activations import EncoderName, auroc, ranks, text_activations
from steerbook.scientist.concepts import ScientistTask
from steerbook.scientist.replies import Replies
from steerbook.scientist.scoring import FACTORS, GENTLER_FACTORS, choose_strength
from steerbook.scientist.steering import Push, judged, steered


def measure(
    replies: Replies,
    judge: Judge,
    task: ScientistTask,
    features: Sequence[int],
    encoder: EncoderName = "standard",
) -> list[Row]:
    """For each feature: `mean_rank`, `auroc`, `alpha`, and what `steering.judged` gives.

    A feature that breaks the text at every strength has None for `alpha`, and no relevances.
    """
    cases = task.concept.evaluation
    activations = text_activations(replies.lab, cases.texts, task.layer, encoder)
    positives, controls = activations[: len(cases.positive)], activations[len(cases.positive) :]
    mean_ranks, aurocs = ranks(positives).double().mean(0), auroc(positives, controls)
    alphas = calibrate(replies, task, features)
    pushes = [_push(task, feature, alpha) for feature, alpha in alphas.items() if alpha is not None]
    steering = dict(zip((each.feature for each in pushes), judged(replies, judge, pushes), strict=True))
    return [
        {"mean_rank": float(mean_ranks[each]), "auroc": float(aurocs[each]), "alpha": alphas[each]}
        | steering.get(each, {})
        for each in features
    ]


def calibrate(replies: Replies, task: ScientistTask, features: Sequence[int]) -> dict[int, float | None]:
    """Each feature's strength, chosen on the calibration prompts. The reference keeps its own."""
    alphas = {each: task.alpha if each == task.reference_feature else None for each in features}
    for factors in (FACTORS, GENTLER_FACTORS):
        strengths = [task.alpha * factor for factor in factors]
        unsettled = [each for each in alphas if alphas[each] is None]
        pushes = [_push(task, each, alpha) for each in unsettled for alpha in strengths]
        texts = iter(steered(replies, [replace(each, prompts=task.prompts.calibration) for each in pushes]))
        for each in unsettled:
            alphas[each] = choose_strength({alpha: next(texts) for alpha in strengths}, task.concept.cues)
    return alphas


def shortened(task: ScientistTask, prompts: int, max_new_tokens: int) -> ScientistTask:
    """For a quick look. Its scores are stored apart from the whole task's."""
    fewer = {
        "evaluation": task.prompts.evaluation[:prompts],
        "calibration": task.prompts.calibration[: max(1, prompts // 2)],
        "practice": task.prompts.practice[:prompts],
    }
    tokens = min(max_new_tokens, task.max_new_tokens)
    return task.model_copy(
        update={"prompts": task.prompts.model_copy(update=fewer), "max_new_tokens": tokens}
    )


def _push(task: ScientistTask, feature: int, alpha: float) -> Push:
    return Push(task.concept, task.layer, feature, alpha, task.prompts.evaluation, task.max_new_tokens)
