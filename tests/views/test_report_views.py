import pytest

from records.made_up import first, store, whole_study
from steerbook.records import episodes
from steerbook.records.report import browser_tables
from steerbook.records.shards import Shards
from steerbook.views import figures, grids, quotes

BROWSER_FIGURES = (
    "overall success lenient gains over-prompt kinds findings conduct draws controls matrix cost verdicts"
)


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    whole_study(shards := Shards(tmp_path_factory.mktemp("study")))
    return browser_tables(shards)


def draw_everything(tables, suite):
    names = ["summary", "draws", "matrix", "by_task", "cost"]
    summary, rates, matrix, by_task, cost = (
        table[table.suite == suite] for table in (tables[f"browser/{name}"] for name in names)
    )
    drawn = [
        figures.success(summary),
        figures.draws(rates, summary, "promo"),
        grids.rates(summary, "lenient"),
    ]
    drawn += [grids.differences(summary, "over_prompt"), grids.matrix(matrix), grids.tasks(by_task)]
    for name in BROWSER_FIGURES.split():
        quotes.quote(f"{name} suite={suite}", tables.get)
    quotes.quote("targets", tables.get)
    return [*drawn, grids.cost(cost)]


@pytest.mark.parametrize("suite", ["shop", "shop-free-text", "miniwob", "<i>mine</i>"])
def test_every_view_draws_every_suite(study, suite):
    assert all(figure.to_json() for figure in draw_everything(study, suite))


@pytest.mark.parametrize("policies", [[], ["baseline"], ["noise"], ["fitted", "larger-model"]])
def test_every_view_draws_an_empty_or_partial_run(run, study, policies):
    shards = run.shards(episodes.TABLE)
    for policy in policies:
        store(shards, policy, [1, 0], draw=0 if policy == "noise" else None)
    tables = browser_tables(shards)
    assert all(figure.to_json() for figure in draw_everything(tables, "shop"))
    assert all(list(tables[name]) == list(study[name]) for name in study)


def test_the_headline_keeps_six_arms_and_gives_each_suite_a_panel(study):
    panels = {}
    for bar in figures.success(study["browser/summary"]).data:
        panels.setdefault(bar.yaxis, []).append(bar.name)
    assert list(panels.values()) == [
        ["baseline", "best-prompt", "targeted", "dense", "fitted", "best-prompt-plus-fitted"],
        ["baseline", "fitted"],
        ["baseline", "fitted"],
    ]


def test_a_grid_refuses_two_suites(study):
    with pytest.raises(ValueError, match="one suite, not shop, shop-free-text"):
        grids.rates(study["browser/summary"])


def test_a_grid_puts_each_number_in_its_place_and_stars_the_clear_ones(run):
    shards = run.shards(episodes.TABLE)
    store(shards, "baseline", first(5))
    store(shards, "baseline", first(10), category="<a>")
    store(shards, "targeted", first(9), category="<a>", arm="<b>")
    store(shards, "fitted", first(20))
    [grid] = grids.differences(browser_tables(shards)["browser/summary"]).data
    assert (grid.x, grid.y) == (("promo", "&lt;a&gt;"), ("&lt;b&gt;", "fitted"))
    assert [list(line) for line in grid.text] == [["", "-5"], ["<b>+75*</b>", ""]]
