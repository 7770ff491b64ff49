"""The key-free agents, in a made-up world whose loudest feature is the wrong one, and on the tiny model."""

import pytest

from scientist_world import PLAIN, TWICE
from steerbook.scientist.agents import Causal, Contrast, make_agents
from steerbook.scientist.tools import Tools

ANYTHING_FLYING, ONLY_READS, STEERS, EVERYWHERE = 1, 2, 3, 4
ACTIVATIONS = {
    "kite": {EVERYWHERE: 50, ANYTHING_FLYING: 40, ONLY_READS: 30, STEERS: 20},
    "bird": {ANYTHING_FLYING: 60, EVERYWHERE: 50},
    "room": {EVERYWHERE: 50},
}


class MadeUpWriter:
    everyday = ("room",)

    def sentences(self, subjects, rng):
        return [f"{each} {rng.random()}" for each in subjects]

    def neighbours(self, subject, count, rng):
        return ["kite" if index % 3 == 0 else "bird" for index in range(count)]

    def likeness(self, subject, texts):
        return [10.0 * (subject in text) for text in texts]


class MadeUpTools:
    def __init__(self, steer_budget):
        self.brief, self.probe_budget, self.steer_budget, self.steered = (
            {"description": "kite"},
            None,
            steer_budget,
            0,
        )

    def probe_sae(self, texts, top_k):
        tops = (ACTIVATIONS[text.split()[0]].items() for text in texts)
        return {
            "results": [
                {"top_features": [{"feature_id": k, "activation": v} for k, v in top]} for top in tops
            ]
        }

    def steer_sae(self, feature_id, strength):
        self.steered += 1
        return {"results": [{"text": TWICE if feature_id == STEERS else PLAIN}]}


def test_hard_negatives_and_steering_each_change_the_choice():
    writer = MadeUpWriter()
    assert Contrast(writer).hunt(MadeUpTools(12), 0).feature_id == ANYTHING_FLYING
    assert Causal(writer).hunt(MadeUpTools(0), 0).feature_id == ONLY_READS
    assert Causal(writer).hunt(MadeUpTools(12), 0).feature_id == STEERS


@pytest.mark.parametrize(("probes", "steers"), [(1, 0), (5, 3)])
def test_each_keeps_its_budgets_and_repeats_with_its_seed(lab, probes, steers):
    for agent in make_agents(lab, ["random", "contrast", "causal"]):
        both = [
            Tools(lab, "t", "Kites.", probe_budget=probes, steer_budget=steers, practice=["Hi"])
            for _ in range(2)
        ]
        first, second = (agent.hunt(tools, 3).feature_id for tools in both)
        assert first == second
        assert both[0].probed == (agent.name != "random") * probes
        assert not any("error" in call for call in both[0].trail)


def test_a_wrong_name_or_a_missing_model_is_refused(lab):
    with pytest.raises(ValueError, match="Did you mean 'causal'"):
        make_agents(lab, "casual")
    with pytest.raises(ValueError, match="needs `model`"):
        make_agents(lab, "codex")
    assert make_agents(lab, "codex", model="some-model")[0].settings["model"] == "some-model"
