"""Gates, the fit, its controls and the recipe file, against plain transformers."""

import json

import pytest
import torch
import transformers
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch.testing import assert_close

import plain
import steerbook as sb
import tiny
from steerbook.core.controls import matched_features, matched_noise
from steerbook.core.edits import ENDLESS, Gate, Part
from steerbook.core.fitting import Budget, Decision, Fitter, pursue, span_edit
from steerbook.core.recipe import Recipe

# The reply must follow the prompt's last letter, which no constant push on the reply could arrange.
DECISIONS = [
    Decision([{"role": "user", "content": start + last}], (last.upper(),), task=start + last)
    for start in ("x", "yy", "xy", "yxx")
    for last in "ab"
]
BUDGET = Budget(epochs=40, tasks_a_step=8, learning_rate=0.3, gate_rate=0.5, penalty=0)


def gated(layer=1, count=3, seed=0):
    generator = torch.Generator().manual_seed(seed)
    vectors, weights = torch.randn(2, count, tiny.WIDTH, generator=generator)
    return Part(vectors, (layer,), "all", gate=Gate(weights, torch.randn(count, generator=generator)))


def by_hand(part):
    def shift(hidden):
        unit = hidden / hidden.norm(dim=-1, keepdim=True)
        rows = zip(part.gate.weights, part.gate.biases, part.vector, strict=True)
        return sum(((unit * weights).sum(-1, keepdim=True) + bias) * vector for weights, bias, vector in rows)

    return [(shift, part.layers, "all")]


def first_letters(lab, edits):
    return [reply.text for reply in lab.generate([each.messages for each in DECISIONS], edits, 1)]


@pytest.mark.parametrize("name", tiny.CONFIGS)
def test_a_gate_gives_the_same_tokens_in_the_engine_in_a_with_block_and_by_hand(tiny_folder, tmp_path, name):
    lab = sb.load(model=tiny_folder / name, device="cpu")
    Recipe.of(lab, gated(), None, [], {}).save(tmp_path / "recipe.safetensors")
    recipe = sb.load_recipe(tmp_path / "recipe.safetensors")
    tokens = lab.tokenizer("abba").input_ids
    unsteered, steered = lab.generate(["abba"] * 2, [None, recipe.edit(lab)], 8, chat=False)
    assert steered.tokens == plain.generate(lab.module, tokens, 8, by_hand(gated())) != unsteered.tokens
    model = transformers.AutoModelForCausalLM.from_pretrained(tiny_folder / name, attn_implementation="eager")
    with recipe.applied(model):
        assert plain.generate(model, tokens, 8) == steered.tokens
    assert plain.generate(model, tokens, 8) == unsteered.tokens


@pytest.mark.parametrize("layer", [1, tiny.DEPTH - 1])
def test_a_pass_that_shares_prefixes_gives_the_plain_gradient(lab, layer):
    prompts = [tuple(lab.tokenizer(text).input_ids) for text in ("abab", "ababb", "abba", "abab")]
    replies = [[(7, 8, 1), (7, 9, 1)], [(5,)], [(9, 1)], [(7, 8, 1)]]
    parts = [gated(layer), gated(layer), gated(layer, seed=1)]
    leaves = [part.gate.weights.requires_grad_() for part in parts]
    chosen = [parts[0], parts[0], parts[1], parts[2]]
    upper = lab.engine.upper_half(prompts, replies, layer)
    scores = upper.scores({row: ((part, range(ENDLESS)),) for row, part in enumerate(chosen)})
    found = torch.cat([each for row in scores for each in row])
    rows = zip(prompts, replies, chosen, strict=True)
    expected = torch.cat(
        [plain.score(lab.module, text, each, by_hand(part)) for text, row, part in rows for each in row]
    )
    assert_close(found, expected, atol=2e-3, rtol=2e-3)
    slopes = [torch.autograd.grad(each.sum(), leaves) for each in (found, expected)]
    assert_close(*slopes, atol=5e-3, rtol=5e-3)


def test_a_fit_teaches_a_rule_with_free_directions_and_with_features(lab):
    fitter, wanted = Fitter(lab, DECISIONS), ["A", "B"] * 4
    assert first_letters(lab, None) != wanted
    dense, curve = fitter.fit_dense(BUDGET, 8)
    assert first_letters(lab, sb.Edit.of([dense])) == wanted
    assert curve[-1]["loss"] < curve[0]["loss"] / 4

    features, part, _ = fitter.fit_features(dense, lab.dictionary().directions, BUDGET, 16)
    assert len(set(features)) == 16
    assert_close(part.vector, lab.dictionary().directions[features] * lab.median_norm())
    assert first_letters(lab, sb.Edit.of([part])) == wanted


def test_each_span_gets_a_vector_of_its_own(lab):
    spans = [{f"after {each.task[-1]}": "reply"} for each in DECISIONS]
    vectors, _ = Fitter(lab, DECISIONS).fit_vectors(spans, BUDGET)
    assert first_letters(lab, [span_edit(each, vectors, lab.layer) for each in spans]) == ["A", "B"] * 4


def test_pursuit_finds_the_directions_that_made_the_shifts():
    generator = torch.Generator().manual_seed(0)
    directions = torch.nn.functional.normalize(torch.randn(200, 64, generator=generator))
    shifts = torch.randn(50, 3, generator=generator) @ directions[[17, 4, 150]]
    assert sorted(pursue(shifts, directions, 3)) == [4, 17, 150]


def test_controls_add_the_same_norm_to_every_token_in_other_directions(lab):
    hidden = torch.randn(9, tiny.WIDTH, generator=torch.Generator().manual_seed(5))
    edit = sb.Edit.of([gated()]) + lab.edit({3: 0.5}, positions="reply")
    controls = [matched_noise(edit, 0, 0), matched_noise(edit, 0, 1), matched_features(lab, edit, 0, 0)]
    assert len({each.digest for each in [edit, *controls, matched_noise(edit, 0, 0)]}) == 4
    for control in controls:
        for turned, part in zip(control.parts, edit.parts, strict=True):
            assert (turned.layers, turned.positions) == (part.layers, part.positions)
            assert_close(turned.shift(hidden).norm(dim=1), part.shift(hidden).norm(dim=1))
            assert torch.cosine_similarity(turned.shift(hidden), part.shift(hidden)).abs().max() < 0.8
    [alone] = matched_features(lab, lab.edit({3: 0.5}), 0, 0, count=1).parts
    nearest = torch.cosine_similarity(alone.vector, lab.dictionary().directions).abs().max()
    assert nearest == pytest.approx(1, abs=1e-5)


def test_a_recipe_keeps_its_evidence_and_refuses_other_weights(lab, tiny_folder, tmp_path):
    named = [{"feature": 3, "name": "café", "dose": 0.1}]
    Recipe.of(lab, gated(), "abc", named, {"tasks": 8}).save(path := tmp_path / "recipe.safetensors")
    recipe = sb.load_recipe(path)
    assert (recipe.model, recipe.sae, recipe.features, recipe.evidence) == (
        "llama",
        "abc",
        named,
        {"tasks": 8},
    )
    load = transformers.AutoModelForCausalLM.from_pretrained
    with recipe.applied(load(tiny_folder / "llama", dtype="bfloat16")):
        pass
    tuned = load(tiny_folder / "llama").requires_grad_(False)
    tuned.model.layers[2].self_attn.q_proj.weight += 0.02
    with pytest.raises(ValueError, match="fitted on llama"), recipe.applied(tuned):
        pass
    with pytest.raises(ValueError, match="has other weights"):
        recipe.edit(sb.load(model=tiny_folder / "qwen3", device="cpu"))

    with safe_open(path, "pt") as file:
        described = json.loads(file.metadata()["steerbook"]) | {"format": 2}
    save_file(load_file(path), tmp_path / "newer.safetensors", {"steerbook": json.dumps(described)})
    with pytest.raises(ValueError, match="has format 2"):
        sb.load_recipe(tmp_path / "newer.safetensors")
    (tmp_path / "cut.safetensors").write_bytes(path.read_bytes()[:-9])
    for other in (tmp_path / "cut.safetensors", tmp_path / "none", tiny_folder / "llama/model.safetensors"):
        with pytest.raises(ValueError, match="is not a recipe"):
            sb.load_recipe(other)


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA device")
@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_a_fit_and_its_recipe_work_on_a_gpu(tiny_folder, dtype):
    lab = sb.load(model=tiny_folder / "llama", device="cuda", dtype=dtype)
    recipe = Recipe.of(lab, Fitter(lab, DECISIONS, 1).fit_dense(BUDGET, 8)[0], None, [], {})
    assert first_letters(lab, recipe.edit(lab)) == ["A", "B"] * 4
    tokens = lab.encoder.request(DECISIONS[0].messages, None, chat=True).tokens
    with recipe.applied(lab.module):
        logits = lab.module(torch.tensor([tokens], device="cuda")).logits
    assert lab.tokenizer.decode(logits[0, -1].argmax()) == "A"
