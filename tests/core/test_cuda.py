"""In float32 a GPU gives what the CPU gives, with its steps replayed from a graph.

The tests of replayed steps also run with no GPU, on a tape that stands in for the graph.
"""

import copy
import warnings
from dataclasses import replace

import pytest
import torch

import steerbook as sb
import tiny
from steerbook.core.cuda import fuse_norms
from steerbook.core.edits import Clamp, Gate, Part
from steerbook.core.lens import Lens
from taped_steps import TapeRecorder

NEEDS_ONE = pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA device")
CUDA = pytest.param("cuda", marks=[pytest.mark.gpu, NEEDS_ONE])
only_on_a_gpu = pytest.mark.parametrize("device", [CUDA], indirect=True)
VECTORS = torch.randn(4, tiny.WIDTH, generator=torch.Generator().manual_seed(0))
PROMPTS = ["a", "abba", "ab" * 90, "abc", "b", "abba"]


def load(folder, name, device):
    if device != "tape":
        return sb.load(model=folder / name, sae=folder / "sae", device=device, dtype="float32")
    lab = load(folder, name, "cpu")
    lab.engine.network.recorder = TapeRecorder()
    return lab


@pytest.fixture(scope="module", params=[CUDA, "tape"])
def device(request):
    return request.param


@pytest.fixture(scope="module", params=tiny.CONFIGS)
def labs(request, tiny_folder, device):
    return [load(tiny_folder, request.param, each) for each in (device, "cpu")]


@pytest.fixture
def passes(labs, monkeypatch):
    """A mark for each pass that Python runs on the GPU."""
    network, marks = labs[0].engine.network, []
    run = network.run
    monkeypatch.setattr(network, "run", lambda *arguments, **more: marks.append(1) or run(*arguments, **more))
    return marks


def mixed(lab):
    gated = Part(VECTORS[:2], (0,), "all", gate=Gate(VECTORS[2:], torch.ones(2)))
    plain = sb.Edit(VECTORS[0], [1, 3], "reply")
    return [None, plain, plain.bounded(2.0), sb.Edit.of([gated]), lab.clamp({3: 9.0}), None]


def assert_close(found, expected):
    torch.testing.assert_close(found, expected, atol=5e-3, rtol=5e-3)


def assert_same_replies(labs, generate):
    found, expected = map(generate, labs)
    assert found == expected
    assert_close([each.states for each in found], [each.states for each in expected])


def test_every_kind_of_edit_is_replayed_while_rows_sample_and_finish(labs, passes):
    options = {"temperature": [0, 0.9] * 3, "read": [1, 3], "avoid": [["a", "b"], []] * 3}
    assert_same_replies(labs, lambda lab: lab.generate(PROMPTS, mixed(lab), [40, 3, 9, 30, 20, 1], **options))
    assert len(passes) < 12


def test_a_recorded_step_serves_other_prompts_and_doses(labs, passes):
    def sweep(prompts, dose):
        return lambda lab: lab.generate(prompts, [sb.Edit(VECTORS[0] * dose, 1), lab.clamp({3: 9.0})], 9)

    labs[0].generate(["abc", "b"], [sb.Edit(VECTORS[0].sign() * 3e38, 1), labs[0].clamp({3: 9.0})], 9)
    assert_same_replies(labs, sweep(["abc", "b"], 1))
    assert_same_replies(labs, sweep(["b", "cab"], -2))
    passes.clear()
    assert_same_replies(labs, sweep(["b", "cab"], -2))
    assert len(passes) == 1  # the first token's logits


def test_a_recorded_step_does_not_serve_other_clamps_layers_or_reads(labs):
    def check(edit, read=None):
        assert_same_replies(labs, lambda lab: lab.generate(["ab", "b"], edit(lab), 9, read=read))

    check(lambda lab: [lab.clamp({3: 9.0}), None])
    check(lambda lab: [None, lab.clamp({3: 9.0})])
    check(lambda lab: [None, lab.clamp({3: -9.0})])
    check(lambda _: sb.Edit(VECTORS[0], 1))
    check(lambda _: sb.Edit(VECTORS[0], 2))
    check(lambda _: sb.Edit(VECTORS[0], 2), read=3)


def test_a_recorded_step_follows_weights_that_moved(tiny_folder, device):
    labs = [load(tiny_folder, "llama", each) for each in (device, "cpu")]
    assert_same_replies(labs, lambda lab: lab.generate(PROMPTS, None, 9))
    for lab in labs:
        lab.module.model.norm.weight.data = VECTORS[1].to(lab.device)
    assert_same_replies(labs, lambda lab: lab.generate(PROMPTS, None, 9))


def test_a_watcher_may_generate_too(labs):
    def generate(lab):
        lab.generate("ab", None, 9)
        return lab.generate("ab", None, 9, watch=lambda _: lab.generate("ba", None, 9))

    assert_same_replies(labs, generate)


def test_a_large_batch_sheds_its_finished_rows(labs):
    lengths = [2, 2, 2, 12, 2, 24] * 25
    assert_same_replies(labs, lambda lab: lab.generate(list(map(str, range(150))), None, lengths, read=2))


def test_feedback_reaches_a_replayed_step_also_when_its_layers_change(labs):
    def generate(lab):
        layers = iter([0] * 5 + [2] * 20)

        def feedback(rows, states):
            return {next(layers): 0.1 * states[3].cpu().mean(0) * torch.tensor(rows)[:, None]}

        return lab.generate(PROMPTS, None, [12, 3, 9, 12, 7, 1], read=3, feedback=feedback)

    assert_same_replies(labs, generate)


@only_on_a_gpu
def test_a_step_that_waits_for_the_gpu_is_not_recorded(labs):
    clamp = Clamp("slow", 1.0, lambda hidden: hidden.cpu()[:, 0].to(hidden.device))
    edit = sb.Edit.of([replace(sb.Edit(VECTORS[0], 1).parts[0], clamp=clamp)])
    assert_same_replies(labs, lambda lab: lab.generate(PROMPTS, edit, 12))


@only_on_a_gpu
def test_a_generation_waits_for_the_gpu_once_a_token(labs):
    lab, edits = labs[0], mixed(labs[0])
    lab.generate(PROMPTS, edits, 2)
    lab.engine.clear()
    with warnings.catch_warnings(record=True, action="always") as waits:
        torch.cuda.set_sync_debug_mode("warn")
        try:
            lab.generate(PROMPTS, edits, 4, temperature=0.9)
        finally:
            torch.cuda.set_sync_debug_mode("default")
    assert len([each for each in waits if "called a synchronizing" in str(each.message)]) == 4


@only_on_a_gpu
def test_reads_scores_features_and_the_lens_agree(labs):
    def results(lab):
        states, lens = lab.read(PROMPTS, [1, 2], mixed(lab)), Lens.logit(lab, [2])
        scores = [[each.log_probabilities for each in row] for row in lab.score(PROMPTS, ["ab"], mixed(lab))]
        features = torch.tensor(lab.features(PROMPTS[:2])[["feature", "activation"]].to_numpy())
        rebuilt = lab.dictionary().reconstruct(states[1][1])
        return states, scores, features, rebuilt, lens.chances(2, states[1][2]).cpu(), lens.direction("ocean")

    assert_close(*map(results, labs))


@only_on_a_gpu
def test_a_batch_that_does_not_fit_is_halved(tiny_folder, lab, device):
    own = load(tiny_folder, "llama", device)
    own.generate("a")
    prompts = [f"{number} " * 100 for number in range(64)]
    torch.cuda.empty_cache()
    allowed = torch.cuda.memory_reserved() + 2**26
    torch.cuda.set_per_process_memory_fraction(allowed / torch.cuda.mem_get_info()[1])
    try:
        replies = own.generate(prompts, None, 8)
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert own.engine.decode_rows < 512
    assert replies == lab.generate(prompts, None, 8)


@pytest.mark.parametrize("name", tiny.CONFIGS)
def test_fused_norms_change_no_logit(tiny_folder, name):
    plain, tokens = copy.deepcopy(load(tiny_folder, name, "cpu").module), torch.arange(9)[None]
    for weight in [each for key, each in plain.named_parameters() if "norm" in key]:
        weight.uniform_(0.5, 2, generator=torch.Generator().manual_seed(0))
    fuse_norms(fused := copy.deepcopy(plain))
    assert any(type(each) is torch.nn.RMSNorm for each in fused.modules()) == (name in ("llama", "qwen3"))
    assert_close(fused(tokens).logits, plain(tokens).logits)
