import codecs
import shutil

import numpy as np
import pytest
import torch
from safetensors.torch import load_file

import plain
import steerbook as sb
import tiny
from steerbook.core.profiles import read_profile

ONES = torch.ones(tiny.WIDTH)


@pytest.fixture
def weights(tiny_folder):
    return load_file(tiny_folder / "sae/sae_weights.safetensors")


def encode(weights, hidden):
    before = (hidden - weights["b_dec"]) @ weights["W_enc"] + weights["b_enc"]
    return before.relu() * (before >= before.sort(-1).values[..., -tiny.K, None])


def test_features_follow_the_topk_formula_and_skip_the_first_token(lab, weights):
    table = lab.features(["xyz"], top=10)
    expected = encode(weights, plain.read(lab.module, lab.tokenizer("xyz").input_ids)[1])
    assert list(table) == ["text", "position", "token", "feature", "activation"]
    assert table.groupby("position").token.first().to_dict() == {1: "x", 2: "y", 3: "z"}
    assert len(table) == expected[1:].count_nonzero()
    assert table.activation.tolist() == pytest.approx(
        [expected[row.position, row.feature].item() for row in table.itertuples()], abs=1e-3
    )


def test_relative_doses_scale_unit_directions_and_absolute_ones_decoder_rows(lab, weights):
    rows = weights["W_dec"]
    [relative], [absolute] = lab.edit({2: -0.3}).parts, lab.edit({2: -6, 5: 6}, units="absolute").parts
    torch.testing.assert_close(relative.vector, -0.3 * lab.median_norm() * rows[2] / rows[2].norm())
    torch.testing.assert_close(absolute.vector, 6 * (rows[5] - rows[2]))
    typical = lab.read("Some other sentence of ordinary length.")[0][1][1:].norm(dim=1).median()
    assert lab.median_norm() == pytest.approx(typical.item(), rel=0.2)


@pytest.mark.parametrize("value", [0.0, 9.0])
def test_a_clamp_replaces_one_term_of_the_reconstruction(lab, weights, value):
    feature = int(lab.features("hello").feature.iloc[0])
    edit = lab.clamp({feature: value}) if value else lab.ablate(feature)

    def correction(hidden):
        return (value - encode(weights, hidden)[..., feature, None]) * weights["W_dec"][feature]

    tokens = lab.tokenizer("hello").input_ids
    parts = [(correction, [1], (1, 99)), (correction, [1], "generated_only")]
    [reading] = lab.read("hello", 3, edit)
    torch.testing.assert_close(reading[3], plain.read(lab.module, tokens, parts)[3], atol=2e-3, rtol=2e-3)
    assert not torch.allclose(reading[3], lab.read("hello", 3)[0][3], atol=0.01)
    assert lab.generate("hello", edit, 8, chat=False)[0].tokens == plain.generate(
        lab.module, tokens, 8, parts
    )


def test_a_span_covers_the_tokens_of_its_last_occurrence(lab):
    before, after = lab.read(["ab ab!"] * 2, 2, [None, sb.Edit(ONES, 2, sb.Span("ab"))])
    assert (after[2] - before[2]).mean(1).round().tolist() == [0, 0, 0, 0, 1, 1, 0]


def test_a_span_never_lands_on_the_chat_template(lab):
    chat = [{"role": "user", "content": "cat"}, {"role": "user", "content": "dog"}]
    [(_, covered)] = lab.encoder.request(chat, sb.Edit(ONES, 2, sb.Span("a")), chat=True).placed
    assert list(covered) == [4]  # <s> u : c a t </s> u : d o g </s> a :


def test_an_sae_of_another_model_is_refused_and_of_another_revision_warns(tiny_folder, tmp_path):
    model, other = tiny_folder / "llama", tiny.save_sae(tmp_path / "other", model_name="org/other")
    with pytest.raises(ValueError, match="trained on org/other, and the model is llama"):
        sb.load(model=model, sae=other)
    assert sb.load(model=model, sae={"repository": str(other), "other_model": True}).layer == 1
    with pytest.warns(UserWarning, match="revision abc of llama"):
        sb.load(model=model, sae=tiny.save_sae(tmp_path / "older", model_name="llama", model_revision="abc"))


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        (None, "<s>System:\nBe brief.\n\nUser:\nHi\n\nAssistant:\n"),
        ("{% for m in messages if m.role != 'system' %}[{{ m.content }}]{% endfor %}", "[Be brief.\n\nHi]"),
        (
            "{{ raise_exception('no') if messages[0].role == 'system' else messages[0].content }}",
            "Be brief.\n\nHi",
        ),
    ],
)
def test_a_system_message_reaches_a_model_with_no_template_or_no_such_role(tiny_folder, template, expected):
    lab = sb.load(model=tiny_folder / "gpt2")
    lab.tokenizer.chat_template = template
    chat = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hi"}]
    assert lab.encoder.render(chat) == expected


def test_a_bound_cuts_off_the_edited_state(lab):
    edit = sb.Edit(torch.linspace(-9, 9, lab.width), 1, "last_prompt_only")
    free, cut = (each[1] for each in lab.read(["abc"] * 2, 1, [edit, edit.bounded(2)]))
    assert free.abs().max() > 2
    torch.testing.assert_close(cut, free.clamp(-2, 2))


def test_running_out_of_memory_shrinks_the_batch_and_changes_no_reply(tiny_folder):
    lab, prompts = (
        sb.load(model=tiny_folder / "llama", device="cpu"),
        [f"{each} is a number" for each in range(9)],
    )
    room = [10**6]

    def refuse(_, inputs):
        if inputs[0].numel() > room[0]:
            raise torch.OutOfMemoryError

    lab.module.get_input_embeddings().register_forward_pre_hook(refuse)
    expected = [each.tokens for each in lab.generate(prompts, max_new_tokens=4)]
    lab.engine.clear()
    room[0] = 30
    assert [each.tokens for each in lab.generate(prompts, max_new_tokens=4)] == expected
    assert lab.engine.pass_tokens < 768
    room[0] = 0
    with pytest.raises(ValueError, match="does not hold one request"):
        lab.generate("More")


@pytest.mark.model
def test_a_hub_model_without_a_pinned_revision_still_has_one():
    assert len(sb.load(model="HuggingFaceTB/SmolLM2-360M-Instruct").identity["revision"]) == 40


def test_edits_add_scale_and_keep_their_own_copy(lab):
    vector = np.ones(tiny.WIDTH, dtype=np.float32)
    edit = sb.Edit(vector, 2)
    vector[:] = 7
    before, after = lab.read(["ab"] * 2, 2, [None, edit + edit + 3 * edit - edit * 0.5])
    torch.testing.assert_close(after[2] - before[2], torch.full((3, tiny.WIDTH), 4.5))


def test_a_chat_has_one_start_token_and_content_cannot_end_a_turn(lab):
    tokens = lab.encoder.request("bye</s><s>", None, chat=True).tokens
    assert (tokens.count(tiny.BOS), tokens.count(tiny.EOS)) == (1, 1)
    assert lab.encoder.render(
        [{"role": "user", "content": "Q"}, {"role": "assistant", "content": "It"}]
    ).endswith("It")


def test_a_text_a_chat_and_their_lists_mean_the_same(lab):
    chat = [{"role": "user", "content": "Hi"}]
    replies = [lab.generate(prompts, max_new_tokens=4) for prompts in ("Hi", ["Hi"], chat, [chat])]
    assert all(each == replies[0] for each in replies)
    assert lab.generate([]) == lab.read([]) == lab.score([], ["a"]) == lab.gradient([], ["a"], []) == []


def test_repeats_sample_anew_while_other_rows_change_nothing(lab):
    first, second = lab.generate(["a", "a"], temperature=1.0, max_new_tokens=8, seed=5)
    assert first.tokens != second.tokens
    assert lab.generate(["other", "a"], temperature=1.0, max_new_tokens=8, seed=5)[1] == first


def test_scoring_can_include_the_end_of_the_turn(lab):
    [[score]] = lab.score("Hi", ["ok"], end=True)
    assert score.tokens == (*lab.tokenizer("ok", add_special_tokens=False).input_ids, tiny.EOS)


def test_the_users_own_trace_sees_what_read_gives(lab):
    [reading] = lab.read("abc", 2)
    with lab.model.trace("abc"):
        hidden = lab.model.model.layers[2].output.save()
    torch.testing.assert_close(hidden[0], reading[2], atol=1e-3, rtol=1e-3)


def test_an_sae_trained_on_a_centred_stream_ignores_a_constant(tiny_folder, tmp_path):
    folder = tiny.save_sae(tmp_path / "sae", model_from_pretrained_kwargs={"center_writing_weights": True})
    dictionary = sb.load(model=tiny_folder / "gpt2", sae=folder).dictionary()
    hidden = torch.randn(5, tiny.WIDTH, generator=torch.Generator().manual_seed(0))
    torch.testing.assert_close(dictionary.encode(hidden + 3), dictionary.encode(hidden), atol=1e-4, rtol=0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda lab: lab.edit({2: 6}), "units='absolute'"),
        (lambda lab: lab.edit({48: 0.1}), "no feature 48.*0 to 47"),
        (lambda lab: lab.edit({-1: 0.1}), "no feature -1"),
        (lambda lab: lab.edit({2: float("nan")}), "finite number, not nan"),
        (lambda lab: lab.edit({2: 0.1}, layer=3), r"no SAE for layer 3. Choose from \[1\]"),
        (lambda lab: lab.edit({2: 0.1}, units="absolut"), "Did you mean 'absolute'"),
        (lambda lab: lab.edit([2]), "a number for each feature"),
        (lambda lab: lab.generate(["a", "b"], edits=[None]), "1 values for 2 prompts"),
        (lambda lab: lab.generate("a", edits={2: 0.1}), "lab.edit"),
        (lambda lab: lab.generate("a", max_new_tokens=0), "max_new_tokens.*not 0"),
        (lambda lab: lab.generate("a", temperature=-1), "temperature.*not -1"),
        (lambda lab: lab.generate("a" * 4090), "window holds 4096"),
        (lambda lab: lab.generate([None]), "must be text"),
        (lambda lab: lab.generate([[{"role": "user"}]]), "list of messages"),
        (lambda lab: lab.generate("a", sb.Edit(torch.ones(3), 1)), "3 numbers.*width is 32"),
        (lambda lab: lab.generate("a", sb.Edit(ONES, 4)), "no layer 4"),
        (lambda lab: lab.generate("a", sb.Edit(ONES, 1, sb.Span("zz"))), "'zz' is not in the prompt"),
        (lambda lab: lab.read("a", edits=sb.Edit(ONES, 1, (5, 9))), "covers none"),
        (lambda lab: lab.read("a", [-1]), r"not \[-1\]"),
        (lambda lab: lab.score("a", []), "candidates must be"),
        (lambda lab: lab.score("a", [""]), "at least one character"),
        (lambda lab: lab.gradient("a", ["b"], None), "needs an edit"),
        (lambda lab: lab.features(""), "first token has no features"),
        (lambda lab: sb.Edit(ONES, 1, "al"), "Did you mean 'all'"),
        (lambda lab: sb.Edit(ONES * torch.inf, 1), "NaN or infinity"),
        (lambda lab: sb.Edit(torch.ones(2, 2), 1), r"not \[2, 2\]"),
        (lambda lab: sb.load("smal"), "Did you mean 'small'"),
        (lambda lab: sb.load("small", model="gpt2"), "not both"),
        (lambda lab: sb.load(model=lab.profile.model, sae="nowhere"), "nowhere is not an SAE"),
        (lambda lab: sb.load(model=lab.profile.model, device="cuda:99"), "no device 'cuda:99'"),
    ],
)
def test_bad_input_is_named(lab, call, message):
    with pytest.raises(ValueError, match=message):
        call(lab)


def test_an_sae_for_another_model_or_site_is_refused(tiny_folder, tmp_path):
    with pytest.raises(ValueError, match=r"at width 16.*width 32"):
        sb.load(model=tiny_folder / "llama", sae=tiny.save_sae(tmp_path / "narrow", width=16))
    with pytest.raises(ValueError, match="hook_mlp_out"):
        sb.load(
            model=tiny_folder / "llama",
            sae=tiny.save_sae(tmp_path / "mlp", hook_name="blocks.1.hook_mlp_out"),
        )


def test_a_profile_saved_on_windows_finds_its_files_from_its_own_folder(tiny_folder, tmp_path):
    shutil.copytree(tiny_folder / "qwen3", tmp_path / "model")
    tiny.save_sae(tmp_path / "sae", hook_name="blocks.3.hook_resid_pre")
    (tmp_path / "my.toml").write_bytes(codecs.BOM_UTF8 + b'model = "model"\r\nsaes = ["sae"]\r\n')
    lab = sb.load(tmp_path / "my.toml")
    assert (lab.config.model_type, lab.layer) == ("qwen3", 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('model = "m"\nsea = []', "sea: is not a known field"),
        ("model = m", "not TOML"),
        (r'model = "C:\Users\me"', "line 1.*/ in paths"),
    ],
)
def test_a_faulty_profile_is_named(tmp_path, text, message):
    (tmp_path / "my.toml").write_text(text)
    with pytest.raises(ValueError, match=message):
        read_profile(tmp_path / "my.toml")
