import subprocess
import sys

import pytest

from records.made_up import store
from steerbook.batch.cli import main
from steerbook.records import episodes
from steerbook.records.shards import Shards, write_table

SOLVED = "cell browser/summary strict:.0% arm=fitted category=all"


def marked(marker, text=""):
    return f"<!-- figure: {marker} -->{text}<!-- end -->"


@pytest.fixture
def shards(tmp_path, monkeypatch):
    """A checkout whose README and CSV file agree with its shards."""
    monkeypatch.setenv("STEERBOOK_HOME", str(tmp_path))
    reference = tmp_path / "results/reference"
    shards = Shards(reference / "shards" / episodes.TABLE)
    store(shards, "fitted", [1, 1, 1, 0])
    write_table(reference / "browser/episodes.csv", lambda: episodes.episode_table(shards))
    shapes = [("span", "a|<b>", 1), ("span", "a|<b>", 0), ("span", "c", 1), ("gate", "c", 0)]
    rows = [{"shape": shape, "kind": kind, "right": right} for shape, kind, right in shapes]
    Shards(reference / "shards/browser/shapes").add({"layer": 19}, rows)
    (tmp_path / "README.md").write_text(f"# Title\nIt solves {marked(SOLVED, '75%')} of tasks.\n")
    return shards


@pytest.fixture
def readme(shards, tmp_path):
    return tmp_path / "README.md"


def test_it_passes_without_importing_torch(readme):
    code = "import sys, steerbook.batch.cli as cli; sys.exit(cli.main(['check']) or 'torch' in sys.modules)"
    finished = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (finished.returncode, finished.stdout) == (0, "Checked 1 figures and 1 CSV files. Problems: 0.\n")


def test_a_changed_figure_fails_until_it_is_written_again(readme, capsys):
    right = readme.read_text()
    readme.write_text(right.replace("75%", "95%"))
    assert main(["check"]) == 1
    assert "README.md:2: " in capsys.readouterr().err
    assert "95%" in readme.read_text()
    assert main(["check", "--write"]) == 0
    assert readme.read_text() == right


def test_a_changed_row_fails_the_docs_and_the_csv(shards, capsys):
    [path] = shards.folder.iterdir()
    path.unlink()
    store(shards, "fitted", [1, 1, 0, 0])
    assert main(["check"]) == 1
    problems = capsys.readouterr().err
    assert "- 75%\n  + 50%" in problems
    assert "episodes.csv:4: strict is 'True', and the shards give 'False'" in problems
    assert main(["check", "--write"]) == 1


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("episodes", "task\nt00\n", "has 1 rows, and its shards give 4"),
        ("shapes", "right\n1\n0\n1\n1\n", "shapes.csv:5: right is '1'"),
        ("shapes", "other\n1\n0\n1\n1\n", "none of its shards' columns"),
        ("typed", "a\n1\n", "No shards give 'browser/typed'"),
    ],
)
def test_a_csv_must_come_from_its_shards(readme, capsys, name, text, problem):
    (readme.parent / f"results/reference/browser/{name}.csv").write_text(text)
    assert main(["check"]) == 1
    assert problem in capsys.readouterr().err


@pytest.mark.parametrize(
    ("marker", "expected"),
    [
        ("mean browser/shapes right:.2f shape=span", "0.67"),
        ("mean browser/shapes right:points kind=c shape=span shape=gate", "+50"),
        ("count browser/episodes draw=", "4"),
        ("cell browser/shapes layer", "19"),
        (
            "means browser/shapes shape right:.0%",
            "| shape | right |\n|---|---|\n| span | 67% |\n| gate | 0% |",
        ),
        (
            "pivot browser/shapes shape kind right:.0%",
            "| shape | a\\|&lt;b&gt; | c |\n|---|---|---|\n| span | 50% | 100% |\n| gate |  | 0% |",
        ),
        ("overall suite=miniwob", "*The reference run has no rows for this.*"),
    ],
)
def test_any_stored_table_can_be_quoted(readme, marker, expected):
    (readme.parent / "docs").mkdir()
    (page := readme.parent / "docs/page.md").write_text(marked(marker, "\n"))
    assert [main(["check"]), main(["check", "--write"]), main(["check"])] == [1, 0, 0]
    assert page.read_text() == marked(marker, f"\n\n{expected}\n\n")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("A " + marked("sucess"), "no figure 'sucess'"),
        ("A " + marked("cell browser/shapes"), "`cell TABLE VALUE`"),
        ("A " + marked("cell browser/shapes right"), "leave 2 values"),
        ("A " + marked("mean browser/shapes right shape=none"), "leave no values"),
        ("A " + marked("mean browser/shapes right shap=span"), "no column 'shap'"),
        ("A " + marked("success"), "lines of their own"),
        ("- " + marked(SOLVED, "75%"), "Put a word before it"),
        (f"A <!-- figure: {SOLVED} -->75% and {marked(SOLVED, '75%')}", "pair each"),
        (f"A <!-- figur: {SOLVED} -->99%<!-- end -->", "pair each"),
    ],
)
def test_a_bad_marker_is_named_and_left_alone(readme, capsys, text, problem):
    readme.write_text(text)
    assert main(["check", "--write"]) == 1
    assert problem in capsys.readouterr().err
    assert readme.read_text() == text


def test_markers_in_code_are_only_examples(readme):
    readme.write_text(f"`{marked('none')}`\n\n```markdown\n{marked('none')}\n```\n")
    assert main(["check"]) == 0


def test_it_says_when_there_are_no_docs(readme, capsys):
    readme.unlink()
    assert main(["check"]) == 2
    assert "Run this in a checkout" in capsys.readouterr().err
