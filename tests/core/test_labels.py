import pytest

from steerbook.core import cards
from steerbook.core.fluency import fault
from steerbook.core.labelling import label_features, load_labels, word_at
from steerbook.records.labels import Labels


@pytest.mark.parametrize(
    ("text", "token", "word"),
    [
        ("a Guitar solo", "uit", "guitar"),
        ("a Guitar solo", " Gu", "guitar"),
        ("so\nclick it", "\n", "↵click"),
        ("yes, and so", ",", ", and"),
    ],
)
def test_a_token_is_named_by_its_word(text, token, word):
    start = text.index(token)
    assert word_at(text, start, start + len(token)) == word


def test_a_label_starts_with_the_word_where_the_feature_peaks_and_the_larger_corpus_wins(lab, run):
    assert load_labels(lab, run).name(0).startswith("→ ")
    text = "The kettle"
    label_features(lab, run, [cards.scan(lab, [text])])
    label_features(lab, run, [])
    table = lab.features([text])
    last = table[table.position == table.position.max()]
    only_there = set(last.feature) - set(table.drop(last.index).feature)
    assert {load_labels(lab, run).name(each) for each in only_there} == {"kettle"}
    assert label_features(lab, run, [], chosen=True) == load_labels(lab, run)


def test_a_search_puts_whole_and_early_words_first():
    labels = Labels([["season"], ["ship", "sea"], ["sea"], [], ["land"]], [[], [], [], ["a", "b", "Sea"], []])
    assert labels.search("SEA") == [2, 1, 0, 3]
    assert labels.search(" ") == labels.search("air") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The ferry left at dawn, and by noon the islands were a grey line behind us.", None),
        ("1. Boil the water.\n2. Add the tea.\n3. Wait for three minutes.\n4. Add the milk.", None),
        ("今天天气很好，我们去公园散步，然后在湖边吃了午饭。", None),  # noqa: RUF001
        ("नमस्ते, आज मौसम बहुत अच्छा है और हम बाहर जा रहे हैं।", None),
        ("Yes.", None),
        (" \n", "empty"),
        ("I like the music of the music of the music of the music of the music", "loops"),
        (
            "The ferry left at dawn, and by noon the islands were a grey line behind us. " + "I am sad. " * 7,
            "loops",
        ),
        ("我很难过" * 10, "loops"),
        ("?! -- ** ;; ## a (( %% ^^", "garbled"),
        ("The \ufffd\ufffd cat \ufffd sat", "garbled"),
    ],
)
def test_broken_text_is_told_in_any_script(text, expected):
    assert fault(text) == expected
