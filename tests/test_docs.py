"""The docs agree with the committed rows, and their links work."""

import re

from steerbook.batch import check
from steerbook.records import episodes
from steerbook.records.paths import PACKAGE, home, reference_folder
from steerbook.records.shards import Shards


def test_every_figure_comes_from_the_committed_rows():
    assert check.main() == 0


def test_the_reference_is_for_the_shipped_sae():
    from steerbook.core.dictionary import Dictionary

    shards = Shards(reference_folder() / "shards" / episodes.TABLE)
    used = {key["conditions"]["sae"] for key, _ in shards.all()}
    assert Dictionary(PACKAGE / "weights/small-layer19").digest in used


def test_links_lead_to_files():
    for page in [home() / "README.md", *(home() / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
