import nbformat
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from steerbook.batch import claims
from steerbook.batch.claims import Claim
from steerbook.records import episodes
from steerbook.records.paths import reference_folder
from steerbook.records.shards import Shards
from steerbook.views.page import export_page


@pytest.mark.parametrize(
    ("low", "high", "units", "over", "under"),
    [
        (0.2, 0.4, 8, "holds", "fails"),
        (-0.4, 0.05, 8, "fails", "holds"),
        (0.1, 0.4, 99, "unclear", "unclear"),
        (0.0, 0.2, 99, "unclear", "unclear"),
        (0.2, 0.4, 7, "unclear", "unclear"),
    ],
)
def test_the_rule(low, high, units, over, under):
    bounded = [Claim(claim="a", published="b", **{side: 0.1}) for side in ("over", "under")]
    assert [claims.verdict(low, high, units, each) for each in bounded] == [over, under]


def test_a_run_with_no_rows_tests_nothing_and_shows_no_zero(tmp_path):
    ledger = claims.ledger(found := claims.scores(tmp_path))
    assert len(ledger) >= 20
    assert (set(ledger.study), set(ledger.verdict)) == ({"browser", "scientist", "contagion"}, {"untested"})
    assert ledger[["model", "measured", "low", "high"]].isna().all().all()
    for _, table in claims.side_by_side(found):
        assert {*table.xs("ours", axis=1, level=1).to_numpy().flat} == {""}


def test_a_difference_is_paired_by_seed_and_worded_as_on_its_model():
    rows = [
        {"unit": seed, "arm": arm, "value": seed / 20 + gain}
        for seed in range(9)
        for arm, gain in (("live", 0.02 + seed / 1000), ("placebo", 0), ("unsteered", 0.1))
    ]
    games = pd.DataFrame(rows).assign(
        experiment="transmit", variant="main", score="score", model="maker/tiny"
    )
    found = {"browser": pd.DataFrame(), "scientist": pd.DataFrame(), "contagion": games}
    tested = claims.ledger(found).dropna(subset="measured")
    assert list(tested.finding) == ["fails on tiny", "holds on tiny"]
    assert list(tested.measured) == pytest.approx([-0.076, 0.024])


def test_the_reference_ledger_agrees_with_the_browser_studys_own_table():
    found = claims.scores(reference_folder())
    summary = episodes.summarise(
        episodes.episode_table(Shards(reference_folder() / "shards" / episodes.TABLE))
    )
    overall = summary.query("suite == 'shop' and category == 'all'").set_index("arm").lenient
    ledger = claims.ledger(found).set_index("claim")
    assert ledger.measured["Two feature edits beat no edit"] == pytest.approx(
        overall.targeted - overall.baseline
    )
    (_, table), *_ = claims.side_by_side(found)
    assert table.loc["targeted", "Success"].tolist() == ["56.7", f"{100 * overall.targeted:.1f}"]
    assert table.loc["noise", ("Success", "ours")] == ""


def test_every_published_row_fills_its_table():
    for table in claims.publications().tables:
        assert {len(each.published) for each in table.rows.values()} <= {0, len(table.columns)}


def test_the_page_has_the_outputs_and_needs_no_script_or_network(tmp_path):
    figure = new_output("display_data", {"application/vnd.plotly.v1+json": {}, "image/png": "aGk="})
    printed = new_output("stream", text="<script>a model wrote this")
    cells = [new_markdown_cell("# Report"), new_code_cell("secret_code()", outputs=[figure, printed])]
    nbformat.write(new_notebook(cells=cells), tmp_path / "report.ipynb")
    page = export_page(tmp_path / "report.ipynb", tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(each in page for each in ("Report", "data:image/png;base64,aGk=", "&lt;script&gt;a model"))
    assert not any(each in page for each in ("secret_code", "<script", "http"))
