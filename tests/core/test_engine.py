"""The engine gives what the plain reference gives, however rows are batched and whatever is cached."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import torch
import transformers
from hypothesis import given, settings
from hypothesis import strategies as st

import plain
import steerbook as sb
import tiny
from steerbook.core.decode import draw
from steerbook.core.engine import Engine

MODES = ["all", "all_prompt", "last_prompt_only", "generated_only", "reply", (1, 3)]
seeded = settings(max_examples=20, derandomize=True, deadline=None, database=None)


def vector(seed):
    return torch.randn(tiny.WIDTH, generator=torch.Generator().manual_seed(seed)) * 2


# Two letters and three vectors make shared prefixes, repeats and cache hits common.
texts = st.text("ab", min_size=1, max_size=12)
layers = st.lists(st.integers(0, tiny.DEPTH - 1), min_size=1, max_size=3, unique=True)
vectors = st.tuples(st.integers(0, 2).map(vector), layers, st.sampled_from(MODES))
edits = st.lists(vectors, max_size=2)


def as_edit(parts):
    return sum(sb.Edit(*part) for part in parts) or None


def ids(lab, text, start=True):
    return lab.tokenizer(text, add_special_tokens=start).input_ids


def assert_close(found, expected):
    torch.testing.assert_close(found, expected, atol=2e-3, rtol=2e-3)


@pytest.fixture(
    scope="module",
    params=[(name, room) for name in tiny.CONFIGS for room in ("roomy", "cramped")],
    ids="-".join,
)
def any_lab(request, tiny_folder):
    """The cache lasts across examples. A cramped one evicts, grows, and splits waves, passes and batches."""
    name, room = request.param
    lab = sb.load(model=tiny_folder / name, device="cpu")
    if room == "cramped":
        lab.engine = Engine(lab.module, [1], memory=45 * lab.engine.network.bytes_per_token)
        lab.engine.pass_tokens, lab.engine.decode_rows = 7, 3
    return lab


@seeded
@given(st.lists(st.tuples(texts, edits), min_size=1, max_size=5), layers)
def test_read(any_lab, rows, wanted):
    readings = any_lab.read([text for text, _ in rows], wanted, [as_edit(parts) for _, parts in rows])
    for (text, parts), reading in zip(rows, readings, strict=True):
        expected = plain.read(any_lab.module, ids(any_lab, text), parts)
        assert_close(reading, {layer: expected[layer] for layer in wanted})


@seeded
@given(st.lists(st.tuples(texts, edits, st.lists(texts, min_size=1, max_size=3)), min_size=1, max_size=4))
def test_score(any_lab, rows):
    prompts, parts, candidates = zip(*rows, strict=True)
    scored = any_lab.score(prompts, candidates, list(map(as_edit, parts)), chat=False)
    for (text, edit, options), scores in zip(rows, scored, strict=True):
        expected = [
            plain.score(any_lab.module, ids(any_lab, text), ids(any_lab, o, False), edit) for o in options
        ]
        assert_close([score.log_probabilities for score in scores], expected)


@seeded
@given(st.lists(st.tuples(texts, edits, st.integers(1, 8)), min_size=1, max_size=5))
def test_greedy_generation(any_lab, rows):
    prompts, parts, lengths = zip(*rows, strict=True)
    replies = any_lab.generate(prompts, list(map(as_edit, parts)), lengths, chat=False)
    expected = [plain.generate(any_lab.module, ids(any_lab, text), n, edit) for text, edit, n in rows]
    assert [reply.tokens for reply in replies] == expected


@settings(seeded, max_examples=8)
@given(st.lists(st.tuples(texts, edits, st.integers(0, 2)), min_size=1, max_size=4))
def test_each_row_samples_from_its_own_stream(any_lab, rows):
    prompts, parts, seeds = zip(*rows, strict=True)
    replies = any_lab.generate(prompts, list(map(as_edit, parts)), 6, 0.9, seeds, chat=False)
    for (text, edit, seed), reply in zip(rows, replies, strict=True):
        generator = torch.Generator().manual_seed(seed)

        def force_a_sample(_ids, logits, generator=generator):
            return torch.eye(logits.shape[1])[draw(logits, torch.tensor([0.9]), [generator])]

        assert reply.tokens == plain.generate(
            any_lab.module, ids(any_lab, text), 6, edit, logits_processor=[force_a_sample]
        )


@settings(seeded, max_examples=10)
@given(
    st.lists(
        st.tuples(texts, st.lists(vectors, min_size=1, max_size=2), st.tuples(texts, texts)),
        min_size=1,
        max_size=3,
    )
)
def test_gradient(any_lab, rows):
    def margin(_row, scores):
        return scores[0].log_probabilities.sum() - 2 * scores[1].log_probabilities.sum()

    prompts, parts, pairs = zip(*rows, strict=True)
    found = any_lab.gradient(prompts, pairs, list(map(as_edit, parts)), margin, chat=False)
    for (text, edit, pair), (value, gradient) in zip(rows, found, strict=True):
        leaves = [(each.clone().requires_grad_(), *rest) for each, *rest in edit]
        first, second = (
            plain.score(any_lab.module, ids(any_lab, text), ids(any_lab, c, False), leaves) for c in pair
        )
        expected = first.sum() - 2 * second.sum()
        assert value == pytest.approx(expected.item(), abs=0.01)
        assert_close(gradient, torch.stack(torch.autograd.grad(expected, [leaf for leaf, *_ in leaves])))


def test_long_prompts_that_fill_several_attention_groups(any_lab):
    prompts = ["ab" * 70 + "c" * 60, "ab" * 70 + "d" * 90, "e" * 150, "f"]
    for text, reading in zip(prompts, any_lab.read(prompts, 3), strict=True):
        assert_close(reading[3], plain.read(any_lab.module, ids(any_lab, text))[3])


def test_a_zero_edit_is_exactly_no_edit(any_lab):
    any_lab.engine.clear()
    none, zero = any_lab.read(["abba"] * 2, 3, [None, sb.Edit(torch.zeros(tiny.WIDTH), [0, 3])])
    assert torch.equal(none[3], zero[3])


def test_draws_follow_the_tempered_softmax():
    logits = torch.full((600,), -torch.inf)
    logits[[3, 255, 256, 599]] = 2 * torch.tensor([0.1, 0.2, 0.3, 0.4]).log()
    generator = torch.Generator().manual_seed(0)
    counts = draw(logits.expand(4000, -1), torch.full([4000], 2.0), [generator] * 4000).bincount()
    assert counts.nonzero().flatten().tolist() == [3, 255, 256, 599]
    assert (counts[counts > 0] / 4000).tolist() == pytest.approx([0.1, 0.2, 0.3, 0.4], abs=0.025)


def test_a_row_that_stops_at_once_leaves_the_others_running(tiny_folder):
    lab = sb.load(model=tiny_folder / "llama", device="cpu")
    stop = sb.Edit(lab.module.lm_head.weight[tiny.EOS] * 1000, 3, "last_prompt_only")
    stopped, running = lab.generate(["a", "b"], [stop, None], 5, chat=False)
    assert (stopped.tokens, stopped.text, stopped.stopped) == ([tiny.EOS], "", True)
    assert running.tokens == plain.generate(lab.module, ids(lab, "b"), 5)


@pytest.fixture
def work(lab, monkeypatch):
    """How many tokens each block has computed."""
    counts = [0] * tiny.DEPTH
    lab.engine.clear()
    original = lab.engine.network.run

    def counted(tokens, positions, layers, *rest, **options):
        for layer in layers:
            counts[layer] += len(tokens)
        return original(tokens, positions, layers, *rest, **options)

    monkeypatch.setattr(lab.engine.network, "run", counted)
    return counts


def test_prefixes_and_repeats_are_computed_once_and_reads_stop_early(lab, work):
    lab.read(["abcd", "abcd", "abxy"], 2)
    lab.read(["abc"], 2)
    assert work == [7, 7, 7, 0]  # start token, a, b, c, d, x, y


def test_rows_share_the_layers_below_their_edits_and_the_tokens_before_them(lab, work):
    lab.read(["abcd"] * 3, 3, [None, sb.Edit(vector(0), 1), sb.Edit(vector(0), 1, "last_prompt_only")])
    assert work == [5, 5, 11, 11]


def test_finished_and_repeated_rows_are_not_decoded(lab, work):
    lab.generate(["a", "b", "b"], max_new_tokens=[2, 5, 5], chat=False)
    assert work == [3 + 1 + 4] * 4


def test_finished_rows_may_stay_in_the_batch_as_they_do_on_a_gpu(lab, monkeypatch):
    def feedback(rows, states):
        return {0: 0.1 * states[3].mean(0) * torch.tensor(rows)[:, None] / 70}

    def generate():
        prompts, lengths = list(map(str, range(70))), [2, 2, 2, 9, 2, 2, 4] * 10
        return lab.generate(prompts, sb.Edit(vector(0), 1), lengths, [0, 0.9] * 35, read=3, feedback=feedback)

    expected = generate()
    monkeypatch.setattr(lab.engine.network, "recorder", SimpleNamespace(repeated=lambda step: step))
    found = generate()
    assert found == expected
    assert_close([each.states for each in found], [each.states for each in expected])


def test_an_interrupt_leaves_no_half_computed_token_in_the_cache(lab, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    lab.read(["warm"], 3)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(lab.engine.network, "run", interrupt)
        lab.read(["never seen"], 3)
    assert_close(lab.read(["never seen"], 3)[0][3], plain.read(lab.module, ids(lab, "never seen"))[3])


def test_threads_may_share_a_lab(lab):
    prompts = [f"thread {number}" for number in range(6)]
    with ThreadPoolExecutor(3) as pool:
        replies = list(pool.map(lambda text: lab.generate(text, max_new_tokens=6, chat=False)[0], prompts))
    assert [each.tokens for each in replies] == [plain.generate(lab.module, ids(lab, t), 6) for t in prompts]


def test_a_model_with_attention_of_another_kind_is_refused(tmp_path):
    config = transformers.BloomConfig(vocab_size=258, hidden_size=32, n_layer=2, n_head=4)
    with pytest.raises(ValueError, match="cannot run BloomForCausalLM"):
        sb.load(model=tiny.save_model(config, tmp_path), device="cpu").generate("Hi")


@pytest.mark.parametrize(
    ("device", "dtype", "tolerance"),
    [
        ("cpu", "bfloat16", 0.3),
        pytest.param("cuda", "bfloat16", 0.3, marks=pytest.mark.gpu),
        pytest.param("cuda", "float32", 0.01, marks=pytest.mark.gpu),
    ],
)
def test_other_devices_and_dtypes_agree_with_float32_on_the_cpu(lab, tiny_folder, device, dtype, tolerance):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("no CUDA device")
    other = sb.load(model=tiny_folder / "llama", sae=tiny_folder / "sae", device=device, dtype=dtype)
    edit = sb.Edit(vector(0), [1, 2])
    [[found]], [[expected]] = (each.score("ab", ["baab"], edit) for each in (other, lab))
    assert (found.log_probabilities - expected.log_probabilities).abs().mean() < tolerance
    [(_, slope)], [(_, expected_slope)] = (each.gradient("ab", ["baab"], edit) for each in (other, lab))
    assert torch.cosine_similarity(slope, expected_slope).item() > 0.95
    assert len(other.generate(["a", "bb"], [edit, other.ablate(3)], 4, temperature=1.0)) == 2


@pytest.mark.model
def test_the_real_model_gives_the_reference_tokens():
    lab = sb.load("small", device="cpu")
    parts = [(lab.dictionary().directions[7] * 90, [19], "all")]
    prompts = ["Name a colour.", "Why is the sea salty? Answer briefly."]
    replies = lab.generate(prompts, [None, as_edit(parts)], 10)
    for prompt, edit, reply in zip(prompts, [[], parts], replies, strict=True):
        chat = lab.tokenizer.apply_chat_template(
            [{"role": "user", "content": prompt}], add_generation_prompt=True
        )
        assert reply.tokens == plain.generate(lab.module, chat["input_ids"], 10, edit)
