"""The local judge on a tiny classifier, and the chat judge against a stand-in server on loopback."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import torch
import transformers

from steerbook.core import api_judge
from steerbook.core.judge import Rating, Target, Trial
from steerbook.core.judges import make_judge
from steerbook.core.local_judge import HYPOTHESIS, language_share
from steerbook.scientist.judging import agreement, labelled_texts

KITES = Target("kites", None, "Kites are flown.", "Birds.")
TEXTS = (
    "One kite was red, and the other kite had a tail.",
    "Here is a sentence with nothing much in it.",
    "kite " * 30,
)
FRENCH = "Nous sommes allés au marché hier pour acheter des légumes."


@pytest.fixture
def server(monkeypatch):
    """Rates a point for each "kite", after giving the (status, content) pairs in its `faults`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            replies = json.loads(body["messages"][-1]["content"])["replies"]
            made.seen.append({"path": self.path, "headers": self.headers, "body": body, "replies": replies})
            same = {"task_preservation": 3, "degenerate": False, "reason": "counted"}
            ratings = [
                same | {"label": label, "target_relevance": min(4, text.count("kite"))}
                for label, text in replies.items()
            ]
            status, content = (
                made.faults.pop(0) if made.faults else (200, json.dumps({"ratings": ratings[::-1]}))
            )
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"content": content}}]}).encode())

        def log_message(self, *arguments):
            """Keeps the tests' output clear."""

    monkeypatch.setattr(api_judge, "FIRST_WAIT", 0)
    monkeypatch.delenv(api_judge.KEY_VARIABLE, raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as made:
        made.seen, made.faults, made.url = [], [], f"http://127.0.0.1:{made.server_port}"
        threading.Thread(target=made.serve_forever, args=(0.02,), daemon=True).start()
        yield made
        made.shutdown()


def test_labels_are_shuffled_and_ratings_come_back_in_order_and_are_kept(run, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-another-server")
    trials = [Trial(KITES, f"Prompt {number}", TEXTS) for number in range(8)]
    for _ in range(2):
        rated = make_judge(run, "endpoint", "grader", server.url).rate(trials)
        assert rated == [[Rating(2, True, 3), Rating(0, True, 3), Rating(4, False, 3)]] * 8
        assert len(server.seen) == 16
    assert {each["replies"]["A"] for each in server.seen} == set(TEXTS)
    assert all(list(each["replies"]) == ["A", "B", "C"] for each in server.seen)
    assert "for-another-server" not in str(server.seen[0]["headers"])


def test_bad_answers_are_retried_and_then_missing_but_not_stored(run, server):
    judge = make_judge(run, "endpoint", "grader", server.url)
    too_high = {"label": "A", "target_relevance": 5, "task_preservation": 1, "degenerate": False}
    server.faults = [(429, ""), (200, "not JSON"), (200, json.dumps({"ratings": [too_high]}))]
    assert judge.rate_texts(KITES, TEXTS[:1]) == [Rating(2, True, 3)]
    server.faults = [(200, '{"ratings": []}')] * 4
    assert judge.rate_texts(KITES, TEXTS[1:2])[0].missing
    server.faults = [(401, "")]
    with pytest.raises(ValueError, match="status 401"):
        judge.rate_texts(KITES, TEXTS[1:2])
    assert len(server.seen) == 5 + 4 + 1
    assert judge.rate_texts(KITES, TEXTS[1:2]) == [Rating(0, True, 3)]


def test_a_judge_that_answers_too_late_gives_a_missing_rating(run, monkeypatch):
    monkeypatch.setattr(api_judge, "FIRST_WAIT", 0)
    monkeypatch.setattr(api_judge, "_TIMEOUT", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        judge = make_judge(run, "endpoint", "grader", f"http://127.0.0.1:{silent.getsockname()[1]}")
        assert judge.rate_texts(KITES, TEXTS[:1])[0].missing


def test_azure_takes_the_published_variables(run, server, monkeypatch):
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", server.url)
    monkeypatch.setenv("OPENAI_API_VERSION", "2024-10-21")
    monkeypatch.delenv("AZURE_OPENAI_API_KEY", raising=False)
    with pytest.raises(ValueError, match=r"needs AZURE_OPENAI_API_KEY\."):
        make_judge(run, "azure").rate_texts(KITES, TEXTS[:1])
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "made-up")
    assert make_judge(run, "azure").rate_texts(KITES, TEXTS[:1])[0].relevance == 2
    first = server.seen[0]
    assert first["path"] == "/openai/deployments/gpt-4o/chat/completions?api-version=2024-10-21"
    assert first["headers"]["api-key"] == "made-up"
    assert [first["body"][name] for name in ("temperature", "max_tokens", "response_format")] == [
        0,
        700,
        {"type": "json_object"},
    ]


def test_an_address_without_its_judge_is_refused(run):
    with pytest.raises(ValueError, match="give judge='endpoint' and both"):
        make_judge(run, "local", endpoint="http://127.0.0.1:1")


def test_the_local_judge_reads_labels_by_name_and_batches_without_change(run, tiny_folder, tmp_path):
    labels = dict(enumerate(["ENTAILMENT", "neutral", "contradiction"]))
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    torch.manual_seed(0)
    config = transformers.BertConfig(vocab_size=258, id2label=labels, initializer_range=0.3, **sizes)
    model = transformers.BertForSequenceClassification(config).eval().requires_grad_(False)
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_folder / "llama", pad_token="</s>")
    for each in (model, tokenizer):
        each.save_pretrained(tmp_path / "judge")
    logits = [
        model(**tokenizer(text, HYPOTHESIS.format("kites"), return_tensors="pt")).logits[0] for text in TEXTS
    ]
    expected = [4 * float((each[0] - each[2]).sigmoid()) for each in logits]

    rated = make_judge(run, model=str(tmp_path / "judge")).rate_texts(KITES, [*TEXTS, TEXTS[0], " ..."])
    assert [each.relevance for each in rated] == pytest.approx([*expected, expected[0], 0], abs=0.002)
    assert [each.fluent for each in rated] == [True, True, False, True, False]


def test_a_language_counts_by_its_share_of_the_text():
    about = "Paris is the capital of France, and French is spoken there."
    assert language_share(FRENCH, "fr") > 0.9
    assert language_share(FRENCH, "es") < 0.05 and language_share(about, "fr") < 0.05
    assert language_share(f"{about} {FRENCH}", "fr") == pytest.approx(0.5, abs=0.07)
    with pytest.raises(ValueError, match="knows no language 'zz'"):
        language_share(FRENCH, "zz")


def test_agreement_with_labels():
    assert agreement([4, 2, 1, 0], [3, 1, 1, 2]) == {"texts": 4, "auroc": 2.5 / 4, "error": 1}
    assert agreement([0], [1])["auroc"] is None
    assert labelled_texts("test", 5).kind.nunique() == 5
