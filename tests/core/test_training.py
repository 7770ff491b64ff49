import codecs

import pytest
import torch

import plain
import steerbook as sb
import tiny
from steerbook.core import corpus, training, validation
from steerbook.core.dictionary import Dictionary

LINES = [f"Line {number} tells of a café and of {number * 7} things in it. " * 8 for number in range(120)]


def test_a_shared_prefix_and_a_repeat_count_once(lab):
    documents = training.mix(lab, {"a": ["abcd", "abxy"], "b": ["abcd"]}, tokens=100)
    assert sorted((each.start, each.tokens) for each in documents) == [(1, 4), (3, 2)]


def test_a_small_source_is_not_drowned_and_an_empty_one_is_named(lab):
    documents = training.mix(lab, {"large": LINES, "small": ["my note"]}, tokens=900)
    assert sorted(each.source for each in documents) == ["large", "large", "large", "small"]
    with pytest.raises(ValueError, match="'small' has too little text"):
        training.mix(lab, {"large": LINES, "small": []}, tokens=900)


def test_collected_activations_leave_out_the_first_token_and_outliers(lab, tmp_path):
    paths = training.collect(lab, training.mix(lab, {"a": ["abcd"]}, 100), [1], tmp_path)
    expected = plain.read(lab.module, lab.tokenizer("abcd").input_ids)[1][1:]
    torch.testing.assert_close(training.load_activations(paths, 1).float(), expected, rtol=0.01, atol=0.01)
    assert training.ordinary(torch.tensor([[1.0], [2.0], [500.0], [3.0]])).tolist() == [
        True,
        True,
        False,
        True,
    ]


def test_training_recovers_planted_directions_far_from_the_origin(tmp_path):
    generator = torch.Generator().manual_seed(0)
    planted = torch.nn.functional.normalize(torch.randn(8, 24, generator=generator), dim=1)
    strengths = 50 + 50 * torch.rand(6000, 1, generator=generator)
    data = 200 + strengths * planted[torch.randint(8, (6000,), generator=generator)]
    recipe = training.Recipe(features=32, k=2, epochs=12, batch=128, learning_rate=0.01)
    training.train(data[:5000], recipe, tmp_path, {"hook_name": "blocks.2.hook_resid_post"}, "cpu")

    dictionary = Dictionary(tmp_path)
    assert dictionary.layer == 2
    assert validation.variance_explained(data[5000:], dictionary.reconstruct) > 0.97
    assert dictionary.rows.norm(dim=1).tolist() == pytest.approx([1] * 32, abs=0.01)
    assert ((planted - planted.mean(0)) @ dictionary.directions.T).max(1).values.min() > 0.75


def test_a_trained_sae_loads_and_is_not_trained_twice(lab, run, monkeypatch):
    documents = training.mix(lab, {"lines": LINES}, 1000)
    recipe = training.Recipe(features=32, k=4, epochs=2)
    trained = training.train_saes(lab, run, documents, [0, 2], recipe)
    assert not list((run.folder / "features/activations").iterdir())
    assert len(sb.load(model=lab.profile.model, sae=trained[2][0]).features("abc", layer=2)) > 0
    monkeypatch.setattr(training, "collect", None)
    assert training.train_saes(lab, run, documents, [0, 2], recipe) == trained


def test_variance_explained_by_hand():
    hidden = torch.tensor([[1.0, 0.0], [3.0, 4.0]])  # squares about the mean sum to 10
    assert validation.variance_explained(hidden, lambda x: x + torch.tensor([1.0, 0.0])) == pytest.approx(0.8)


@pytest.mark.parametrize(("rebuild", "recovered"), [(torch.clone, 1), (torch.zeros_like, 0)])
def test_loss_recovered_runs_from_a_zeroed_layer_to_the_intact_model(lab, monkeypatch, rebuild, recovered):
    monkeypatch.setattr(lab.dictionary(), "reconstruct", rebuild)
    [row] = validation.loss_recovered(lab, training.mix(lab, {"a": ["some text"]}, 100), 1)
    start, *rest = lab.tokenizer("some text").input_ids
    assert row["loss_intact"] == pytest.approx(
        -plain.score(lab.module, [start], rest).mean().item(), abs=1e-3
    )
    assert row["loss_recovered"] == pytest.approx(recovered, abs=1e-3)


def test_a_random_sae_fails_validation(lab):
    rows = validation.reconstruction(lab, training.mix(lab, {"a": LINES}, 500), 1)
    assert rows[-1]["variance_explained"] < 0
    assert rows[-1]["l0"] == pytest.approx(tiny.K, abs=0.1)


def test_the_gate_fails_for_a_dictionary_that_never_fires(lab, monkeypatch):
    monkeypatch.setattr(lab.dictionary(), "encode", lambda hidden: torch.zeros(len(hidden), tiny.FEATURES))
    assert [row["passed"] for row in validation.gate(lab, [], 1)][:3] == [True, False, False]


def test_own_text_splits_without_loss_or_overlap_however_it_was_saved(lab, run, tmp_path):
    (tmp_path / "clean.txt").write_text("\n".join(LINES), encoding="utf-8")
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/A.TXT").write_bytes(codecs.BOM_UTF8 + "\r\n".join(LINES).encode())
    (tmp_path / "notes/._A.txt").write_bytes(b"\0\xff")
    assert len(corpus.documents(lab, run, str(tmp_path / "clean.txt"), held_out=True)) == len(LINES)
    lab = sb.load(
        model=lab.profile.model, sae=tiny.save_sae(tmp_path / "sae", tokens_by_source={"clean.txt": 1})
    )
    train, held = (corpus.documents(lab, run, str(tmp_path / "clean.txt"), each) for each in (False, True))
    assert held and sorted(train + held) == sorted(line.strip() for line in LINES)
    assert corpus.documents(lab, run, str(tmp_path / "notes")) == train


def test_unreadable_or_missing_text_is_named(lab, run, tmp_path):
    (tmp_path / "wide.txt").write_text("café", encoding="utf-16")
    with pytest.raises(ValueError, match=r"wide.txt is not UTF-8.*Save it as UTF-8"):
        corpus.documents(lab, run, str(tmp_path))
    with pytest.raises(ValueError, match="Did you mean 'samples'"):
        corpus.documents(lab, run, "sample")


def test_another_model_writes_its_own_samples_once(lab, run, monkeypatch):
    written = corpus.documents(lab, run, "samples", sample_count=4)
    assert 1 <= len(written) <= 4
    monkeypatch.setattr(lab, "generate", None)
    assert corpus.documents(lab, run, "samples", sample_count=4) == written
