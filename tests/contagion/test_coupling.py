import pytest
import torch

from steerbook.contagion.coupling import Coupling, overlap, regimes
from steerbook.contagion.wires import Wires
from steerbook.contagion.work import Link
from steerbook.core.lens import Lens
from steerbook.records.games import Results

PROMPTS = ["Tell me of the sea.", "Hi", "Hi", "A much longer question, about bread?"]


@pytest.fixture
def lens(room):
    return type(room.lens).logit(room.lab, [1, 2])


def coupled(lens, links, lengths=12, heat=0.0):
    wires = Wires(lens, links)
    replies = lens.lab.generate(PROMPTS, None, lengths, heat, [1, 2, 3, 4], read=lens.layers, feedback=wires)
    return [each.tokens for each in replies], wires


def plainly(lens: Lens, prompts, lengths, gain, damping):
    """One group, with no cache or batch: each token comes from a whole pass with all earlier pushes."""
    lab, (low, high) = lens.lab, lens.layers
    texts = [list(lab.encoder.request(each, None, True).tokens) for each in prompts]
    pushes = [[torch.zeros(lab.width)] * len(each) for each in texts]
    replies, running, times = ([kind() for _ in prompts] for kind in (list, dict, dict))
    blocks, heard = lab.module.model.layers, []
    while writing := [
        at for at, own in enumerate(replies) if len(own) < lengths[at] and not {*own} & {*lab.stop_tokens}
    ]:
        for at in writing:
            if replies[at]:
                others = [heard[each] for each in writing if each != at]
                mean = sum(others) / len(others) if others else torch.zeros(lab.width)
                pushes[at].append(gain * lab.median_norm(low) * mean)
        heard = {}
        for at in writing:
            seen = []
            with (
                blocks[low].register_forward_hook(lambda *a, at=at: a[2] + torch.stack(pushes[at])),
                blocks[high].register_forward_hook(lambda *a, seen=seen: seen.append(a[2][0, -1:])),
                torch.no_grad(),
            ):
                replies[at].append(
                    int(lab.module(torch.tensor([texts[at] + replies[at]])).logits[0, -1].argmax())
                )
            chances = lens.chances(high, seen[0])[0]
            running[at] = {
                each: 0.8 * running[at].get(each, 0) + chances[each] for each in lens.content_words
            }
            top = sorted(running[at], key=running[at].get)[-5:]
            parts = {each: running[at][each] * lens.directions(each) for each in top}
            faded = sum(part * (1 - damping) ** times[at].get(each, 0) for each, part in parts.items())
            heard[at] = faded / sum(parts.values()).norm()
            times[at] |= {each: times[at].get(each, 0) + 1 for each in top}
    return replies


@pytest.mark.parametrize("heat", [0.0, 0.9])
def test_zero_gain_equals_independent_generation_token_for_token(lens, heat):
    alone = [lens.lab.generate([each], None, 12, heat, at + 1)[0].tokens for at, each in enumerate(PROMPTS)]
    tokens, wires = coupled(lens, [Link(0, 0.0, 0.1)] * 4, heat=heat)
    assert (tokens, wires.heard(0)) == (alone, {})


@pytest.mark.parametrize("damping", [0.0, 0.4])
def test_it_equals_a_plain_loop_as_agents_finish_one_by_one(lens, damping):
    lengths = [5, 9, 12, 12]
    tokens, _ = coupled(lens, [Link(0, 2.0, damping)] * 4, lengths)
    assert tokens == plainly(lens, PROMPTS, lengths, 2.0, damping)
    assert tokens != coupled(lens, [Link(0, 0.0, damping)] * 4, lengths)[0]


def test_only_pages_with_one_link_hear_each_other_even_past_the_batch_limit(lens, monkeypatch):
    monkeypatch.setattr(lens.lab.engine, "decode_rows", 1)
    first, other = Link(0, 2.0, 0.0), Link(1, 2.0, 0.0)
    tokens, wires = coupled(lens, [first, first, None, other])
    assert tokens[:2] == plainly(lens, PROMPTS[:2], [12, 12], 2.0, 0.0)
    assert tokens[2:] == [each.tokens for each in lens.lab.generate(PROMPTS[2:], None, 12)]
    assert [bool(wires.heard(at)) for at in range(4)] == [True, True, False, False]


def test_the_placebo_pushes_as_hard_with_other_words(lens):
    states = {2: torch.randn(2, lens.lab.width, generator=torch.Generator().manual_seed(0))}
    live, placebo = (Wires(lens, [Link(0, 0.5, 0.0, each)] * 2)([0, 1], states)[1] for each in (None, 7))
    for push in (live, placebo):
        assert push.norm(dim=1).tolist() == pytest.approx([0.5 * lens.lab.median_norm(1)] * 2, rel=1e-4)
    assert torch.cosine_similarity(live, placebo).abs().max() < 0.8


def test_a_game_starts_uncoupled_and_alike_in_both_arms(room, lens):
    room.lens = lens
    results = room.play(Coupling(gains=(3.0,), dampings=(0.0, 0.5), agents=3, temperature=0), 1)
    texts = results.entries.groupby(["round", "arm"]).text.agg(tuple)
    assert texts[0, "live"] == texts[0, "placebo"] != texts[1, "live"] != texts[1, "placebo"]
    assert sorted(regimes(results)[["part", "at"]].itertuples(False, None)) == [
        (f"damping {damping}", gain) for damping in (0, 0.5) for gain in (0, 3)
    ]


def test_overlap_counts_content_words_once():
    assert overlap("The frog, the frog and the moon.", "A Moon, bread.", {"frog", "moon", "bread"}) == 0.5
    assert overlap("", "the", {"frog"}) == 0


def test_the_map_tells_the_three_regimes_apart():
    def game(arm, seed):
        shared = {0: 0.1, 0.1: 0.1, 0.3: 0.1 + 0.4 * (arm == "live"), 0.8: 0.5 * (arm == "live")}
        noted = [
            ("shared words", at, value + seed / 100 * (1 + (arm == "live") * (at > 0.1)))
            for at, value in shared.items()
        ]
        noted += [("fluent", at, float(at < 0.8)) for at in shared]
        measures = [{"measure": name, "part": "", "at": at, "value": value} for name, at, value in noted]
        named = {"experiment": "coupling", "variant": "main", "setup": "a", "player": "model"}
        return named | {"arm": arm, "seed": seed, "measures": measures}

    results = Results([game(arm, seed) for arm in ("live", "placebo") for seed in range(8)])
    assert list(regimes(results).regime) == ["independent", "independent", "converge", "loops"]
