"""Nothing is lost or doubled when a run is killed, the disk fills up or the judge fails."""

import multiprocessing
import os
import resource
import signal
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
import torch

from contagion_world import ChecksumJudge, tiny_room
from steerbook.contagion import room as rooms
from steerbook.contagion.transmit import Transmit
from steerbook.core.judge import MISSING, Target
from steerbook.core.own_judge import OwnJudge
from steerbook.records.games import PLAYED, Results

EXPERIMENT = Transmit(tokens=3, unspoken=False)
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


@pytest.fixture(autouse=True)
def a_shard_a_seed(monkeypatch):
    monkeypatch.setattr(rooms, "SEEDS_TOGETHER", 1)


@pytest.fixture
def expected(run, lab):
    return tiny_room(replace(run, run="undisturbed"), lab).play(EXPERIMENT, 2).games


def started(work):
    def alone():
        torch.set_num_threads(1)  # the parent's threads do not survive a fork
        work()

    (process := multiprocessing.get_context("fork").Process(target=alone, daemon=True)).start()
    return process


def exit_code(process):
    process.join(120)
    return process.exitcode


def stored(run):
    return sum(len(rows) for _, rows in run.shards(PLAYED).all()), Results.stored(
        run.folder
    ).scores.score.sum()


@pytest.mark.parametrize("write", range(4))
def test_a_run_that_is_killed_in_any_write_resumes_to_the_same_rows(run, lab, expected, write):
    def work():
        writes, whole = count(), Path.write_bytes

        def cut_short(path, content):
            if next(writes) == write:
                whole(path, content[:20])
                os.kill(os.getpid(), signal.SIGKILL)
            return whole(path, content)

        Path.write_bytes = cut_short
        tiny_room(run, lab).play(EXPERIMENT, 2)

    assert exit_code(started(work)) == -signal.SIGKILL
    assert tiny_room(run, lab).play(EXPERIMENT, 2).games == expected
    assert stored(run) == stored(replace(run, run="undisturbed"))


def test_a_full_disk_leaves_earlier_results_readable(run, lab):
    def work():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        with suppress(OSError):
            tiny_room(run, lab).play(EXPERIMENT, 2)
            os._exit(1)
        os._exit(0)

    earlier, table = tiny_room(run, lab).play(EXPERIMENT, 1).games, run.folder / "contagion/games.csv"
    before = table.read_text()
    assert exit_code(started(work)) == 0
    assert (len(Results.stored(run.folder).games), table.read_text()) == (len(earlier), before)


def test_two_runs_on_one_folder_give_each_game_once(run, lab, expected):
    both = [started(lambda: tiny_room(run, lab).play(EXPERIMENT, 2)) for _ in range(2)]
    assert list(map(exit_code, both)) == [0, 0]
    tables = [
        (run.folder.with_name(name) / "contagion/games.csv").read_text() for name in ("test", "undisturbed")
    ]
    assert tables[0] == tables[1]


def test_a_game_that_the_judge_failed_on_has_no_score_until_it_is_played_again(
    run, lab, expected, monkeypatch
):
    with monkeypatch.context() as down:
        down.setattr(
            ChecksumJudge, "_rate", lambda _, trials: [[MISSING] * len(each.texts) for each in trials]
        )
        assert {each["outcome"] for each in tiny_room(run, lab).play(EXPERIMENT, 2).games} == {None}
    assert tiny_room(run, lab).play(EXPERIMENT, 2).games == expected
    assert not any(each.get("unrated") for each in Results.stored(run.folder).games)


def test_the_model_as_its_own_judge_gives_its_number_or_nothing(lab, monkeypatch):
    [reply], said = lab.generate("Hi", max_new_tokens=1), ["10", "I say 5/10.", "Very", "42"]
    monkeypatch.setattr(lab, "generate", lambda *_: [replace(reply, text=each) for each in said])
    rated = OwnJudge(lab).rate_texts(Target("sad"), said)
    assert [None if each.missing else each.relevance for each in rated] == [4, 2, None, None]
