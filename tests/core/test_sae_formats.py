"""Each format of SAE against its formula, on tiny files."""

import json

import numpy as np
import pandas as pd
import pytest
import torch
from safetensors.torch import save_file

import steerbook as sb
import tiny
from steerbook.core.dictionary import Dictionary
from steerbook.core.profiles import read_profile
from steerbook.records.paths import home
from tiny import FEATURES, WIDTH


def load(folder, model, file="sae.pth"):
    (folder / "my.toml").write_text(
        f"model = '{model}'\nsaes = [{{repository = '.', file = '{file}', layer = 2}}]"
    )
    return sb.load(folder / "my.toml", device="cpu")


def test_it_encodes_with_a_plain_relu_and_edits_with_the_unnormalised_column(lab, tmp_path):
    layers = torch.nn.ModuleDict(
        {
            "encoder_linear": torch.nn.Linear(WIDTH, FEATURES),
            "decoder_linear": torch.nn.Linear(FEATURES, WIDTH),
        }
    ).requires_grad_(False)
    torch.save(layers.bfloat16().state_dict(), tmp_path / "sae.pth")
    encoder, decoder = layers.float().values()
    loaded, hidden = load(tmp_path, lab.profile.model), torch.randn(5, WIDTH)
    dictionary = loaded.dictionary()
    assert (dictionary.layer, dictionary.size, len(dictionary.digest)) == (2, FEATURES, 16)
    torch.testing.assert_close(dictionary.encode(hidden), encoder(hidden).relu())
    torch.testing.assert_close(dictionary.reconstruct(hidden), decoder(encoder(hidden).relu()))
    [part] = loaded.edit({7: -6}, units="absolute").parts
    torch.testing.assert_close(part.vector, -6 * decoder.weight[:, 7])


def test_a_wrong_or_missing_file_is_named(lab, tmp_path):
    torch.save({"weight": torch.zeros(2)}, tmp_path / "other.pth")
    (tmp_path / "text.pth").write_text("hello")
    for file in ("other.pth", "text.pth"):
        with pytest.raises(ValueError, match=f"{file} is not an SAE of two linear layers"):
            load(tmp_path, lab.profile.model, file)
    with pytest.raises(ValueError, match=r"Cannot load the SAE .*missing\.pth"):
        load(tmp_path, lab.profile.model, "missing.pth")


def test_the_paper_profile_and_its_catalogue_name_the_same_weights():
    profile = read_profile("paper:browser")
    [sae], catalogue = profile.saes, json.loads((home() / profile.catalogue).read_text())
    named = [catalogue[key] for key in ("model", "sae", "layer")]
    assert named == [profile.model, f"{sae.repository}/{sae.file}", sae.layer]


def test_goodfires_format_can_keep_only_k_features(lab, tmp_path):
    saved = torch.load(tiny.save_goodfire(tmp_path / "sae-l2.pth"))
    source, hidden = {"repository": str(tmp_path / "sae-l2.pth"), "k": 3}, torch.randn(5, WIDTH)
    dictionary = sb.load(model=lab.profile.model, sae=source).dictionary()
    before = hidden @ saved["encoder_linear.weight"].T + saved["encoder_linear.bias"]
    assert dictionary.layer == 2
    torch.testing.assert_close(dictionary.encode(hidden), top(before, 3))


def test_a_pickle_that_would_run_code_is_refused_unrun(lab, tmp_path):
    class Marks:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    torch.save({"encoder_linear.weight": Marks()}, tmp_path / "sae.pth")
    with pytest.raises(ValueError, match="is not an SAE of two linear layers"):
        load(tmp_path, lab.profile.model)
    assert not (tmp_path / "ran").exists()


def test_gemma_threes_layout_gives_its_layer_by_its_path(lab, tmp_path):
    arrays, hidden = dict(np.load(tiny.save_gemma_scope(tmp_path / "params.npz"))), torch.randn(5, WIDTH)
    (path := tmp_path / "resid_post/layer_3_width_16k/params.safetensors").parent.mkdir(parents=True)
    save_file({name.lower(): torch.tensor(each) for name, each in arrays.items()}, path)
    dictionary = sb.load(model=lab.profile.model, sae=path).dictionary()
    before = hidden.numpy() @ arrays["W_enc"] + arrays["b_enc"]
    assert dictionary.layer == 3
    np.testing.assert_allclose(dictionary.encode(hidden), before * (before > arrays["threshold"]), atol=1e-4)


def top(before, k):
    return before.relu() * (before >= before.topk(k).values[:, -1:])


def save_sparsify(folder, **config):
    shapes = {"encoder.weight": (FEATURES, WIDTH), "encoder.bias": FEATURES, "W_dec": (FEATURES, WIDTH)}
    weights = {name: torch.randn(shape) for name, shape in (shapes | {"b_dec": WIDTH}).items()}
    folder.mkdir(parents=True)
    save_file(weights, folder / "sae.safetensors")
    (folder / "cfg.json").write_text(json.dumps({"k": 5, "num_latents": 0, "d_in": WIDTH, **config}))
    return weights


def test_sparsifys_format_is_top_k_of_the_centred_state(lab, tmp_path):
    saved, hidden = save_sparsify(tmp_path / "layers.2"), torch.randn(5, WIDTH)
    dictionary = sb.load(model=lab.profile.model, sae=tmp_path / "layers.2").dictionary()
    active = top((hidden - saved["b_dec"]) @ saved["encoder.weight"].T + saved["encoder.bias"], 5)
    assert dictionary.layer == 2
    torch.testing.assert_close(dictionary.encode(hidden), active)
    torch.testing.assert_close(dictionary.reconstruct(hidden), active @ saved["W_dec"] + saved["b_dec"])


def test_another_site_formula_or_layer_is_refused_with_both_values(lab, tmp_path):
    save_sparsify(tmp_path / "layers.2.mlp")
    save_sparsify(tmp_path / "layers.1", transcode=True)
    save_sparsify(tmp_path / "layers.9")
    tiny.save_gemma_scope(tmp_path / "gemma-scope-2b-pt-mlp/layer_1/params.npz")
    tiny.save_goodfire(tmp_path / "bare.pth")
    for name, layer, message in [
        ("layers.2.mlp", None, "is for 'mlp'.*block's output"),
        ("layers.1", None, "is for 'transcode'"),
        ("layers.9", None, "layer 9.*has 4 layers"),
        ("layers.9", 2, "reads layer 9, but is listed with layer = 2"),
        ("gemma-scope-2b-pt-mlp/layer_1/params.npz", None, "reads 'mlp', not a block's output"),
        ("bare.pth", None, "Give its `layer`"),
    ]:
        with pytest.raises(ValueError, match=message):
            sb.load(model=lab.profile.model, sae={"repository": str(tmp_path / name), "layer": layer})


def test_a_long_text_is_encoded_a_bounded_block_at_a_time(lab, monkeypatch):
    text, sizes, encode = "A long text. " * 9, [], Dictionary.encode
    whole = lab.features([text])
    monkeypatch.setattr("steerbook.core.dictionary.MOST_ACTIVATIONS", 10 * FEATURES)
    monkeypatch.setattr(
        Dictionary, "encode", lambda self, rows: sizes.append(len(rows)) or encode(self, rows)
    )
    pd.testing.assert_frame_equal(lab.features([text]), whole, atol=1e-4)
    assert max(sizes) == 10
