import pytest
import torch

import steerbook as sb
from steerbook.core import lens_fitting
from steerbook.core.lens import Lens, load_lens, unspoken
from steerbook.core.lens_fitting import SKIPPED, Budget, fit
from steerbook.core.network import blocks_path

TEXT = (0, 70, 81, 92, 103, 77, 88, 99, 110)


def exact_jacobian(lab, tokens, layer):
    """By autograd on the plain transformers model, one entry at a time."""
    blocks, seen = lab.module.get_submodule(blocks_path(lab.module)), {}

    def last_output(shift):
        with (
            blocks[layer].register_forward_hook(lambda _block, _inputs, output: output + shift),
            blocks[-1].register_forward_hook(lambda _block, _inputs, output: seen.update(last=output)),
        ):
            lab.module(torch.tensor([tokens]), use_cache=False)
        return seen["last"][0]

    whole = torch.autograd.functional.jacobian(last_output, torch.zeros(len(tokens), lab.width))
    return whole[:, :, SKIPPED:].sum(0).mean(1)  # from [target, width, source, width]


@pytest.mark.parametrize("kind", ["llama", "gpt2"])
def test_one_orthogonal_sweep_of_a_text_is_its_exact_jacobian(tiny_folder, kind):
    lab = sb.load(model=tiny_folder / kind, device="cpu")
    lens = fit(lab, [TEXT], [0, 2, 3], Budget(sweeps=1, probes_a_text=3))
    for layer in (0, 2):
        torch.testing.assert_close(
            lens.matrices[layer], exact_jacobian(lab, TEXT, layer), atol=2e-4, rtol=1e-3
        )
    torch.testing.assert_close(lens.matrices[3], torch.eye(lab.width))


def test_orthogonal_probes_come_closer_than_as_many_gaussian_ones(lab):
    texts = [TEXT, (0, *reversed(TEXT[1:]))]
    exact = sum(exact_jacobian(lab, each, 2) for each in texts) / 2
    errors = {
        probes: (fit(lab, texts, [2], Budget(sweeps=4, probes=probes)).matrices[2] - exact).norm()
        / exact.norm()
        for probes in ("orthogonal", "gaussian")
    }
    assert errors["orthogonal"] < 0.6 * errors["gaussian"] < 0.6


def test_a_longer_fit_takes_up_the_stored_sweeps(lab, tmp_path, monkeypatch):
    whole = fit(lab, [TEXT, TEXT[:7]], [1], Budget(sweeps=3))
    fit(lab, [TEXT, TEXT[:7]], [1], Budget(sweeps=2), tmp_path)
    calls, sweep = [], lens_fitting.sweep
    monkeypatch.setattr(lens_fitting, "sweep", lambda *given: calls.append(1) or sweep(*given))
    resumed = fit(lab, [TEXT, TEXT[:7]], [1], Budget(sweeps=3), tmp_path)
    assert len(calls) == 1
    torch.testing.assert_close(resumed.matrices[1], whole.matrices[1])


def test_the_logit_lens_at_the_last_layer_is_the_model(lab):
    [states] = lab.read(["A kettle"], 3)
    tokens = torch.tensor([lab.tokenizer("A kettle")["input_ids"]])
    expected = lab.module(tokens).logits[0].softmax(-1)
    torch.testing.assert_close(Lens.logit(lab, [3]).chances(3, states[3]), expected, atol=1e-5, rtol=1e-3)


def test_states_read_while_generating_are_those_of_a_later_pass(lab):
    edit = sb.Edit(torch.linspace(-1, 1, lab.width), [0, 2])
    prompts, edits, lengths = ["Hello there", "Hi", "Good"], [edit, None, edit], [3, 9, 6]
    replies = lab.generate(prompts, edits, lengths, read=[1, 2, 3])
    for prompt, own, reply in zip(prompts, edits, replies, strict=True):
        request = lab.encoder.request(prompt, own, chat=True)
        longer = type(request)(request.tokens + tuple(reply.tokens[:-1]), request.placed)
        [expected] = lab.engine.read([longer], [1, 2, 3], slice(-len(reply.tokens), None))
        torch.testing.assert_close(reply.states, expected, atol=1e-3, rtol=1e-3)


def test_an_avoided_word_gives_way_in_its_own_row_only(lab):
    prompt, letter = next(
        (each, reply.text)
        for each in "abcdefghijklmnop"
        for reply in lab.generate(each, None, 1)
        if reply.text.isalpha()
    )
    free, held = lab.generate([prompt] * 2, max_new_tokens=30, avoid=[[], [letter.upper()]])
    assert free.text.startswith(letter)
    assert letter.lower() not in held.text.lower()
    with pytest.raises(ValueError, match="list of words for each prompt"):
        lab.generate(["Hi"], avoid=["frog"])


def test_unspoken_words_leave_out_what_was_written_even_inside_a_word():
    words = {"rain": 0.9, "cloud": 0.8, "storm": 0.5, "wind": 0.2}
    assert unspoken(words, "A Rainbow!", count=2) == {"cloud": 0.8, "storm": 0.5}


def test_a_saved_lens_opens_with_its_own_model_only(lab, tiny_folder, tmp_path):
    lens = fit(lab, [TEXT], [1, 3], Budget(sweeps=1))
    path = lens.save(tmp_path / "lens.safetensors")
    opened = load_lens(lab, path)
    assert opened.facts == lens.facts
    for layer, matrix in lens.matrices.items():
        assert (opened.matrices[layer] - matrix).norm() < 0.01 * matrix.norm()
    with pytest.raises(ValueError, match=r"is for llama .* not for gpt2"):
        load_lens(sb.load(model=tiny_folder / "gpt2"), path)
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(ValueError, match="Cannot read the lens"):
        load_lens(lab, path)


@pytest.mark.model
def test_the_shipped_lens_hears_a_word_that_is_held_back_and_can_plant_one():
    lab = sb.load("small", device="cpu")
    lens = load_lens(lab)
    edit = sb.Edit(0.3 * lab.median_norm(19) * lens.direction("ocean"), 19)
    prompts = ["Describe a piano without naming it.", *["Suggest a subject for a short poem."] * 2]
    avoid = [["piano"], [], []]
    hint, plain, planted = lab.generate(prompts, [None, None, edit], 12, read=lens.layers, avoid=avoid)
    words = unspoken(lens.words(hint.states), hint.text)
    assert "piano" in words
    assert not {"the", "ness", "und"} & {*lens.content_words.values()}
    assert lens.mass(planted.states, ["ocean"]) > max(0.5, 2 * lens.mass(plain.states, ["ocean"]))
