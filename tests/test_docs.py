"""Each table of figures in the docs equals what the committed rows give."""

import json
import re

import pandas as pd
import pytest

from steerbook.records import episodes
from steerbook.records.paths import PACKAGE, home, reference_folder
from steerbook.records.shards import Shards
from steerbook.views import words


def shards(name):
    return Shards(reference_folder() / "shards" / name)


def played():
    return episodes.episode_table(shards(episodes.TABLE))


def markdown(table, corner):
    rows = [[corner, *table.columns], *([name, *values] for name, *values in table.itertuples())]
    head, *body = ("| " + " | ".join(map(str, row)) + " |" for row in rows)
    return "\n".join([head, "|" + "---|" * len(rows[0]), *body])


def success():
    return markdown(words.success_table(episodes.summarise(played())), "Strict success")


def gains():
    return markdown(words.gain_table(episodes.summarise(played())), "Points over baseline")


def conduct():
    return markdown(words.conduct_table(played()), "Policy")


def draws():
    [sentence] = words.against_draws(episodes.draw_rates(played(), "promo"), "promo")
    return sentence


def sae_quality():
    rebuilt = shards("features/reconstruction").table().set_index(["source", "layer"])
    overall, loss = rebuilt.loc["all"], shards("features/loss").table().set_index("layer")
    three = "{:.3f}".format
    rows = {
        "Held-out tokens": overall.tokens.map("{:,}".format),
        "Variance explained (aim: 0.80)": overall.variance_explained.map(three),
        **{
            f"... on `{s}`": rebuilt.loc[s].variance_explained.map(three)
            for s in ("samples", "debian", "episodes")
        },
        "... given the other SAE's layer": overall.wrong_layer_explained.map(three),
        "Active features a token (L0)": overall.l0.map("{:.1f}".format),
        "Dead features (aim: under 5%)": overall.dead.map("{:.1%}".format),
        "Tokens for the loss": loss.loss_tokens.map("{:,}".format),
        "Loss recovered from a zeroed layer (aim: 0.95)": loss.loss_recovered.map(three),
        "... from a layer set to its mean": loss.loss_recovered_from_mean.map(three),
        "Gate checks passed, of 5": shards("features/gate").table().groupby("layer").passed.sum(),
    }
    return markdown(pd.DataFrame(rows).sort_index().T, "Layer")


def sae_text():
    metadata = json.loads((PACKAGE / "weights/small-layer19/cfg.json").read_text())["metadata"]
    return markdown(
        pd.Series(metadata["tokens_by_source"], name="Tokens").map("{:,}".format).to_frame(), "Source"
    )


def speed():
    timings = shards("speed").table().sort_values("workload", kind="stable").set_index("workload")
    columns = {
        "System": timings.system,
        "Seconds": timings.seconds.map("{:.1f}".format),
        "New tokens": timings.tokens,
        "Times as fast": timings.speedup.map("{:.1f}".format),
        "Same replies": timings.same_tokens.map("{:.0%}".format),
    }
    return markdown(pd.DataFrame(columns), "Workload")


def headline_speed():
    seconds = shards("speed").table().query("workload == '32 prompts, mixed edits'").seconds.tolist()
    plain, batched = (each / seconds[2] for each in seconds[:2])
    return f"{plain:.1f} times as fast as one request at a time, and {batched:.1f} times as fast as"


FIGURES = {
    "README.md": [draws, headline_speed],
    "docs/browser.md": [success, gains, conduct, draws],
    "docs/features.md": [sae_quality, sae_text],
    "docs/library.md": [speed],
}


@pytest.mark.parametrize(("page", "figure"), [(page, each) for page in FIGURES for each in FIGURES[page]])
def test_a_figure_comes_from_the_committed_rows(page, figure):
    assert " ".join(figure().split()) in " ".join((home() / page).read_text(encoding="utf-8").split())


def test_the_reference_is_for_the_shipped_sae_and_holds_the_five_policies():
    from steerbook.core.dictionary import Dictionary

    shipped = Dictionary(PACKAGE / "weights/small-layer19").digest
    assert {key["conditions"]["sae"] for key, _ in shards(episodes.TABLE).all()} == {shipped}
    table = pd.read_csv(reference_folder() / "browser/episodes.csv")
    assert table.groupby("policy").strict.sum().to_dict() == played().groupby("policy").strict.sum().to_dict()
    assert table.policy.nunique() == 5


def test_links_lead_to_files():
    for page in [home() / "README.md", *(home() / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
