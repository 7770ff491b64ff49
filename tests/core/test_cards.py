from dataclasses import replace

import pytest
import torch

import steerbook as sb
import tiny
from steerbook.core import cards, naming
from steerbook.views.card import feature_card

TEXTS = [f"{number} <b>cats</b> ate {number * 37} fish" for number in range(9)]


@pytest.mark.parametrize("name", ["llama", "gemma2", "gpt2"])
def test_the_lens_is_the_unembedding_times_the_norms_gain_times_the_direction(tiny_folder, name):
    lab = sb.load(model=tiny_folder / name, sae=tiny_folder / "sae", device="cpu")
    norm = lab.module.transformer.ln_f if name == "gpt2" else lab.module.model.norm
    for parameter in norm.parameters():
        parameter.copy_(torch.linspace(0.5, 2, tiny.WIDTH))
    direction = lab.dictionary().rows[5]
    direction = direction - direction.mean() if name == "gpt2" else direction
    gain = norm.weight + (name == "gemma2")
    expected = lab.module.lm_head.weight @ (gain * direction / direction.square().mean().sqrt())
    torch.testing.assert_close(
        naming.logit_lens(lab, [5])[0], expected - expected.mean(), atol=0.01, rtol=0.01
    )
    assert len(naming.describe_feature(lab, 5).split(" / ")) == 3


def test_neighbours_are_the_nearest_others(lab):
    rows = lab.dictionary().rows
    nearest = torch.cosine_similarity(rows, rows[5:6]).argsort(descending=True)[1:4].tolist()
    assert [row["feature"] for row in cards.neighbours(lab, 5, count=3)] == nearest


def test_a_scan_in_chunks_finds_what_reading_every_token_finds(lab, monkeypatch):
    monkeypatch.setattr(cards, "_CHUNK_TEXTS", 2)
    contexts, table = cards.scan(lab, TEXTS), lab.features(TEXTS, top=tiny.K)
    assert contexts.tokens == sum(map(len, TEXTS))
    for feature in range(tiny.FEATURES):
        rows = table[table.feature == feature].set_index(["text", "position"]).activation
        assert contexts.firings[feature] == len(rows)
        peaks = rows.groupby("text").max().nlargest(cards.CONTEXTS).tolist()
        assert [value for *_, value in contexts.top[feature]] == pytest.approx(peaks, rel=0.01)
        assert [rows[TEXTS[text], at] for text, at, _ in contexts.top[feature]] == pytest.approx(
            peaks, rel=1e-3
        )


def test_a_start_token_is_masked_wherever_it_stands(lab):
    contexts = cards.scan(lab, ["ab<s>cd"])
    assert {at for top in contexts.top for _, at, _ in top} <= {1, 2, 4, 5}
    assert contexts.tokens == 4


def test_contexts_are_cut_stored_and_borrowed_only_for_the_same_sae(lab, run, tmp_path, monkeypatch, capsys):
    (tmp_path / "notes.txt").write_text("\n".join(f"{number} " + "word " * 100 for number in range(5)))
    reference, source = replace(run, run="reference"), str(tmp_path / "notes.txt")
    monkeypatch.setattr(cards, "reference_folder", lambda: reference.folder)
    large = cards.stored_contexts(lab, reference, source, 3)
    assert list(map(len, large.texts)) == [cards.TEXT_TOKENS - 1] * 3  # a token a byte, after the start token
    assert cards.stored_contexts(lab, run, source, 1, borrow=True) == large
    assert "reference run" in capsys.readouterr().out
    retrained = sb.load(model=lab.profile.model, sae=tiny.save_sae(tmp_path / "sae", seed=1))
    assert len(cards.stored_contexts(retrained, run, source, 1, borrow=True).texts) == 1


def test_a_card_measures_ablation_and_keeps_text_as_text(lab, run):
    contexts = cards.scan(lab, TEXTS)
    feature = contexts.firings.index(max(contexts.firings))
    contexts.top[feature] = [(1, 6, 2.0), (1, len(TEXTS[1]), 1.0)]
    contexts.top[silent := (feature + 1) % tiny.FEATURES] = []
    card, empty = cards.stored_cards(lab, run, [feature, silent], contexts, dose=0.5, new_tokens=3)
    middle, last = card["contexts"]
    assert (middle["before"], middle["token"], middle["after"]) == ("1 <b>", "c", "ats<")
    [plain], [ablated] = lab.score(["1 <b>c"] * 2, ["ats<"], [None, lab.ablate(feature)], chat=False)
    assert middle["ablation"] == pytest.approx(ablated.total - plain.total, abs=1e-3)
    assert last["ablation"] is empty["model_label"] is None
    assert "Top contexts" in feature_card(*cards.make_cards(lab, [silent], contexts, new_tokens=1)).data

    tag = "<script>"
    words = {"name": tag, "model_label": tag, "promoted": [(tag, 1)], "steered": [{"dose": 1, "text": tag}]}
    html = feature_card(card | words).data
    assert tag not in html and html.count("&lt;script&gt;") == 4
    assert "1 &lt;b&gt;<mark>c</mark>ats&lt;" in html and "Model-made label" in html
    with pytest.raises(ValueError, match="no feature 48"):
        cards.stored_cards(lab, run, [48], contexts, 0.5, 3)
