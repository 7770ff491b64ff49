"""The published browser SAE's layout, on a tiny file."""

import json

import pytest
import torch

import steerbook as sb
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
