"""The probe against the SAE's formula, and the limits of both tools."""

import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModelForCausalLM

import steerbook as sb
from steerbook.core.profiles import read_profile
from steerbook.scientist.activations import text_activations
from steerbook.scientist.tools import PRACTICE_TOKENS, Tools
from tiny import FEATURES, WIDTH, K


def hidden_states(lab, text):
    """Block 1's output on every token but the start token, from plain transformers."""
    model = AutoModelForCausalLM.from_pretrained(lab.profile.model)
    with torch.no_grad():
        return model(**lab.tokenizer(text, return_tensors="pt"), output_hidden_states=True).hidden_states[2][
            0, 1:
        ]


@pytest.mark.parametrize(("text", "kept"), [("A red kite", range(10)), ("ab", [0, 1]), ("a</s>b", [0, 2])])
def test_a_probe_is_the_mean_of_the_three_largest_on_ordinary_tokens(lab, tiny_folder, text, kept):
    weights = load_file(tiny_folder / "sae/sae_weights.safetensors")
    before = (hidden_states(lab, text)[list(kept)] - weights["b_dec"]) @ weights["W_enc"] + weights["b_enc"]
    active = before.relu() * (before >= before.topk(K).values[:, -1:])
    expected = active.sort(0).values[-3:].mean(0).tolist()

    [result] = Tools(lab, "t", "d").probe_sae([text], 2, list(range(FEATURES)))["results"]
    assert [each["activation"] for each in result["selected_features"]] == pytest.approx(expected, abs=1e-3)
    places = [1 + sum(other > each for other in expected) if each else FEATURES for each in expected]
    assert [each["rank"] for each in result["selected_features"]] == places
    assert [each["feature_id"] for each in result["top_features"]] == [places.index(1), places.index(2)]


def test_gemma_scope_is_read_with_its_own_encoder_unless_the_published_one_is_asked_for(lab, tmp_path):
    rng = np.random.default_rng(0)
    shapes = {"W_enc": (WIDTH, FEATURES), "W_dec": (FEATURES, WIDTH), "b_enc": FEATURES, "b_dec": WIDTH}
    arrays = {name: rng.standard_normal(shape, np.float32) for name, shape in shapes.items()}
    np.savez(tmp_path / "params.npz", **arrays, threshold=np.full(FEATURES, 9, np.float32))
    np.savez(tmp_path / "short.npz", **arrays)

    def load(file):
        saes = f"saes = [{{repository = '.', file = '{file}', layer = 1}}]"
        (tmp_path / "my.toml").write_text(f"model = '{lab.profile.model}'\n{saes}")
        return sb.load(tmp_path / "my.toml", device="cpu")

    scoped, hidden = load("params.npz"), hidden_states(lab, "abc").numpy()
    for encoder, inputs in {"standard": hidden, "published": hidden - arrays["b_dec"]}.items():
        before = inputs @ arrays["W_enc"] + arrays["b_enc"]
        found = text_activations(scoped, ["abc"], 1, encoder)[0]
        np.testing.assert_allclose(found, (before * (before > 9)).mean(0), atol=1e-2)
    with pytest.raises(ValueError, match=r"short.npz is not a Gemma Scope SAE.*threshold"):
        load("short.npz")


def test_the_paper_profile_has_the_published_layers():
    assert {each.layer: each.file.split("/")[2] for each in read_profile("paper:scientist").saes} == {
        9: "average_l0_121",
        20: "average_l0_81",
    }


@pytest.mark.parametrize(
    "arguments",
    [
        ["text"],
        [[]],
        [["a"] * 65],
        [[""]],
        [["a" * 4097]],
        [[1]],
        [["a"], 0],
        [["a"], 1025],
        [["a"], True],
        [["a"], 1, [FEATURES]],
        [["a"], 1, 3],
        [["a"], 1, [0] * 257],
    ],
)
def test_a_bad_probe_is_refused_noted_and_free(lab, arguments):
    tools = Tools(lab, "t", "d", probe_budget=100)
    with pytest.raises(ValueError, match=r"must be|no feature"):
        tools.probe_sae(*arguments)
    assert tools.probed == 0 and [list(each) for each in tools.trail] == [["tool", "error"]]


def test_the_probe_budget_counts_texts(lab):
    tools = Tools(lab, "t", "d", probe_budget=3)
    tools.probe_sae(["a", "b"])
    with pytest.raises(ValueError, match="1 texts left"):
        tools.probe_sae(["c", "d"])
    assert list(tools.probe_sae(["c"])["results"][0]) == ["text", "top_features"]


def test_steering_is_optional_budgeted_and_on_the_practice_prompts(lab):
    assert Tools(lab, "t", "d", practice=["Hi"]).names == ("probe_sae",)
    tools = Tools(lab, "t", "d", steer_budget=1, practice=["Hi"])
    with pytest.raises(ValueError, match="strength must be"):
        tools.steer_sae(3, 120)
    steered, plain = lab.generate(["Hi", "Hi"], [lab.edit({3: 1.0}), None], PRACTICE_TOKENS)
    assert tools.steer_sae(3, 1.0)["results"] == [{"prompt": "Hi", "text": steered.text}]
    assert steered.text != plain.text
    with pytest.raises(ValueError, match="budget of 1 calls is spent"):
        tools.steer_sae(3, 1.0)
