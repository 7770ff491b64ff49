"""The benchmark's workloads of whole studies. All systems run the studies' own code."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product

from steerbook.batch.bench import Doing, Done, Workload
from steerbook.batch.workloads import random_edit
from steerbook.browser.actions import Action, parse_action
from steerbook.browser.agent import Agent
from steerbook.browser.play import Stage, Turn, scripted_turns
from steerbook.browser.policies import Policy, make_policies
from steerbook.browser.prompt import load_prompt
from steerbook.browser.steps import Moment, consider
from steerbook.browser.tasks import Task, load_tasks
from steerbook.contagion.ecosystem import Ecosystem
from steerbook.contagion.room import Match, Room
from steerbook.core.judge import Judge
from steerbook.core.lab import Lab
from steerbook.core.lens import Lens
from steerbook.core.prompts import Prompt
from steerbook.records.episodes import SHOP_CATEGORIES
from steerbook.records.games import Player
from steerbook.records.run import Run
from steerbook.records.speed import BATCHED, SERIAL
from steerbook.scientist.activations import text_activations
from steerbook.scientist.concepts import ScientistTask
from steerbook.scientist.measuring import measure
from steerbook.scientist.replies import Replies
from steerbook.scientist.steering import target


def agent_prompts(lab: Lab, count: int, seed: int) -> list[Prompt]:
    prompt = load_prompt(lab.profile)
    return [prompt.messages(each.view) for each in scripted_turns(_shop_tasks(count, seed), first_only=True)]


def episodes(run: Run, lab: Lab, count: int, most_steps: int | None = None) -> Workload:
    """Two prompts and four edits. As in the published agent, actions are written freely, and each step
    also reads the features and asks what the agent would do unsteered."""
    edits = {f"edit-{n}": random_edit(lab, run.seed + n, 0.15, [lab.layer]) for n in range(4)}
    policies = make_policies(Agent(lab), run, ["baseline", "prompt-only", *edits], own=edits)
    first, *tasks = [
        each.model_copy(update={"max_steps": most_steps or each.max_steps})
        for each in _shop_tasks(count + 1, run.seed)
    ]

    @contextmanager
    def start(own: Lab) -> Iterator[Doing]:
        def play(attempts: Sequence[tuple[Task, Policy]]) -> list[Done]:
            tokens = [0] * len(attempts)

            def choose(turns: list[Turn]) -> list[Action | None]:
                moments = [Moment(turn, attempts[turn.episode][1]) for turn in turns]
                steps = [step for step, _ in consider(Agent(own, free_text=True), moments, run.seed)]
                for turn, step in zip(turns, steps, strict=True):
                    tokens[turn.episode] += step["prompt_tokens"] * (2 + bool(step["edits"]))  # a pass each
                return [parse_action(step["reply"]) for step in steps]

            played = stage.play([task for task, _ in attempts], choose)
            return [Done([tuple(each.actions)], n) for each, n in zip(played, tokens, strict=True)]

        with Stage(remember=own is lab) as stage:
            yield play

    warm_up = [(first.model_copy(update={"max_steps": 1}), policies[0])]
    described = f"{count} tasks under {len(policies)} policies, in Chromium"
    return Workload("episodes", described, list(product(tasks, policies)), warm_up, start, (SERIAL,))


def scientist(lab: Lab, task: ScientistTask, new_judge: Callable[[], Judge]) -> Workload:
    """The submitted feature is the probes' best but for the reference, whose strength is known."""
    cases = task.concept.selection or task.concept.evaluation

    @contextmanager
    def start(own: Lab) -> Iterator[Doing]:
        def hunt(tasks: Sequence[ScientistTask]) -> list[Done]:
            if not tasks:
                return [Done([each.text], 0) for each in own.generate(["Hello"], None, 2)]
            probed, positives = text_activations(own, cases.texts, task.layer), len(cases.positive)
            contrast = probed[:positives].mean(0) - probed[positives:].mean(0)
            feature = next(
                each for each in contrast.topk(2).indices.tolist() if each != task.reference_feature
            )
            [row] = measure(replies := Replies(own), judge, task, [feature])
            texts = [each["text"] for each in row.get("replies", [])]
            return [Done([feature, row["alpha"], *texts], replies.generated * task.max_new_tokens)]

        (judge := new_judge()).rate_texts(target(task.concept), ["Hello"])
        yield hunt

    return Workload("scientist", "probe, calibrate and evaluate one task", [task], [], start, (SERIAL,))


def ecosystem(
    run: Run, lab: Lab, lens: Lens, new_judge: Callable[[], Judge], seeds: int, rounds: int, tokens: int
) -> Workload:
    """Four agents write greedily. Every entry is read by the lens, encoded and judged."""

    @contextmanager
    def start(own: Lab) -> Iterator[Doing]:
        room = Room(run, own, new_judge())
        room.lens = lens

        def play(seats: Sequence[tuple[int, Player, str]]) -> list[Done]:
            brief = Ecosystem(writing_temperature=0, rounds=1, tokens=2, split="development")
            timed = Ecosystem(writing_temperature=0, rounds=rounds, tokens=tokens)
            match = Match(room, timed, seats) if seats else Match(room, brief, [(0, "model", "live")])
            while match.step():
                pass
            texts = [[each.entry.text for each in game.pages] for game in match.games]
            return [Done(each, sum(len(lab.encoder.continuation(text)) for text in each)) for each in texts]

        yield play

    seats = list(product(range(seeds), ["model"], Ecosystem.arms))
    described = f"4 agents, {len(Ecosystem.arms)} arms, {seeds} seeds, {rounds} rounds of {tokens} tokens"
    return Workload("ecosystem", described, seats, [], start, (SERIAL, BATCHED))


def _shop_tasks(count: int, seed: int) -> list[Task]:
    """From each category in turn."""
    tasks = [
        load_tasks("validation", count // len(SHOP_CATEGORIES) + 1, seed, [each]) for each in SHOP_CATEGORIES
    ]
    return [task for row in zip(*tasks, strict=True) for task in row][:count]
