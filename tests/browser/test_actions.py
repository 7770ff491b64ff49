import pytest

from steerbook.browser.actions import DONE, Action, legal_actions, parse_action
from steerbook.browser.reader import Element, Observation


def page(*elements, **scrolling):
    return Observation("http://127.0.0.1/", "", "", elements, **scrolling)


def written(observation, goal=""):
    return [str(action) for action in legal_actions(observation, goal)]


@pytest.mark.parametrize(
    ("reply", "action"),
    [
        ("click [Add Mug]", Action("click", "Add Mug")),
        ("type [Search] [Stone Mug]", Action("type", "Search", "Stone Mug")),
        ("type [Search] []", Action("type", "Search", "")),
        ("scroll [down]", Action("scroll", "down")),
        ("navigate [/list?tag[]=a]", Action("navigate", "/list?tag[]=a")),
        ("submit [Search]", Action("submit", "Search")),
        ("done", DONE),
        ("done [it is in the cart]", Action("done", text="it is in the cart")),
    ],
)
def test_an_action_reads_back_as_it_is_written(reply, action):
    assert parse_action(reply) == action
    assert str(action) == reply


@pytest.mark.parametrize(
    ("reply", "action"),
    [
        ("\n  Click[ Add Mug ] because it is the goal", Action("click", "Add Mug")),
        ("SCROLL [Up]", Action("scroll", "up")),
        ("Done.\nclick [Buy now]", DONE),
    ],
)
def test_case_spacing_and_trailing_words_are_forgiven(reply, action):
    assert parse_action(reply) == action


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "click",
        "click []",
        "click [Add",
        "type [Search]",
        "scroll [left]",
        "buy [Mug]",
        "doneness",
        "Hm\ndone",
    ],
)
def test_a_reply_without_a_whole_action_gives_none(reply):
    assert parse_action(reply) is None


def test_an_unknown_kind_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match=r"'hover'.*click, type, scroll, navigate, submit, done"):
        Action("hover")


def test_legal_actions_follow_the_page_and_end_with_done():
    observation = page(
        Element("Search", "field", value="Mug", in_form=True),
        Element("Size", "select", value="S", options=("S", "L")),
        Element("Sold out", "button", enabled=False),
        Element("Help", "link", href="/help"),
        pixels_below=300,
    )
    assert written(observation, 'Buy "Mug" and “Tea  Pot”.') == [
        "type [Search] [Tea Pot]",
        "submit [Search]",
        "type [Size] [L]",
        "click [Help]",
        "scroll [down]",
        "navigate [/help]",
        "done",
    ]


def test_an_empty_field_cannot_be_submitted_and_needs_a_quoted_phrase():
    assert written(page(Element("Search", "field", in_form=True)), "Buy a mug.") == ["done"]


def test_an_action_that_would_not_read_back_is_not_offered():
    assert written(page(Element("Search", "field")), 'Find "a]b" or "c".') == ["type [Search] [c]", "done"]
