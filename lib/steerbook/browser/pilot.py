"""Flies the agent through one task by hand: look at a step, change the edit, take it, rewind and branch."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Self

from steerbook.browser.actions import parse_action
from steerbook.browser.agent import Agent
from steerbook.browser.catalogue import Catalogue, find_catalogue
from steerbook.browser.play import AnyTask, Episode, Stage, Turn
from steerbook.browser.policies import Doses, Options, Policy, Push, make_policies
from steerbook.browser.sites import SiteTask
from steerbook.browser.steps import Moment, consider, outcome_log
from steerbook.browser.suites import Suite, suite_label
from steerbook.core.edits import Part, PositionMode
from steerbook.core.labelling import load_labels
from steerbook.records.files import Row
from steerbook.records.labels import Labels
from steerbook.records.parameters import suggestion
from steerbook.records.recordings import QUEUE, SLIDERS, Queued, Recording, Step, Trail, outcome_of
from steerbook.records.run import Run

MOST_BRANCHES = 4


class Pilot:
    """For use in a `with` block, which holds the browser. `task` is the id of one in `suite`.

    `sliders` add to the policy's edit at every step from the one in view, at the tokens in `positions`.
    """

    def __init__(
        self,
        agent: Agent,
        run: Run,
        suite: Suite,
        task: str | None = None,
        policy: str = "baseline",
        sliders: Doses | None = None,
        positions: PositionMode = "all",
    ) -> None:
        self.agent, self.lab, self.run, self.suite = agent, agent.lab, run, suite
        self.tasks = {each.id: each for each in suite.trials[0]}
        self.task, self.policy, self.positions = self._find(task or next(iter(self.tasks))), policy, positions
        self.sliders = (
            dict.fromkeys(self.presets.get("targeted", {}), 0.0) if sliders is None else dict(sliders)
        )
        self.lab.edit(self.sliders, positions=positions)  # refuses bad ones before a browser starts
        self.queue: list[Queued] = []
        self.at = 0
        """The step in view. Those after it are kept until a step is taken from here."""
        self.steps: list[Step] = []
        self._stage = Stage()
        self._before: list[Episode] = []  # the episode before each step, and after the last
        self._branches: list[Trail] = []
        self._baseline: tuple[Episode, list[str]] | None = None
        self._seen: tuple[object, Step] | None = None
        self._policies: dict[tuple[str, PositionMode], Policy] = {}
        self._labels = cache(partial(load_labels, self.lab, run))

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            stack.enter_context(self._stage)
            self.start()
            self.look()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stack.close()

    @cached_property
    def catalogue(self) -> Catalogue | None:
        return find_catalogue(self.lab, self.run)

    @cached_property
    def labels(self) -> Labels:
        """Those of the main layer. A profile's own catalogue has the published names."""
        published = self.catalogue.labels if self.catalogue and self.catalogue.revision is None else {}
        return self._labels(self.lab.layer).renamed(published)

    @property
    def presets(self) -> dict[str, dict[int, float]]:
        """The catalogue's edits, in relative doses."""
        edits = {str(name): each for name, each in self.catalogue.edits.items()} if self.catalogue else {}
        if self.catalogue and self.catalogue.units == "absolute":
            scales = self.lab.dictionary().rows.norm(dim=1) / self.lab.median_norm()
            edits = {
                name: {at: dose * float(scales[at]) for at, dose in each.items()}
                for name, each in edits.items()
            }
        if targeted := edits.get("targeted"):
            edits["wrong-sign"] = {feature: -dose for feature, dose in targeted.items()}
            edits |= {f"{feature} alone": {feature: dose} for feature, dose in targeted.items()}
        return edits

    @property
    def over(self) -> bool:
        """Whether the run has ended, and its end is in view."""
        return self._before[self.at].over

    def start(self, task: str | None = None, policy: str | None = None) -> None:
        """Begins afresh, by default with the same task and policy. A refusal leaves all as it was."""
        chosen, policy = self._find(task) if task else self.task, policy or self.policy
        # A user's file is read again, since it may have changed.
        made = (self._make_policy if ".py:" in policy else self._policy)(policy, self.positions)
        [episode] = self._stage.begin([chosen])
        if error := episode.scene.observation.error:
            raise ValueError(f"The page of {chosen.id} did not open. {error}")
        self._keep_as_branch()
        self._policies = {key: each for key, each in self._policies.items() if ".py:" not in key[0]}
        self._policies[policy, self.positions], self._seen = made, None
        if chosen is not self.task:
            self._branches, self._baseline, self.queue = [], None, []
        self.task, self.policy, self._before, self.steps, self.at = chosen, policy, [episode], [], 0
        # On a real site, nothing is done that the user did not ask for.
        if self._baseline is None and self._stage.repeats(chosen):
            self._baseline = episode, []
        self._close_other_tabs()

    def rewind(self, step: int) -> None:
        if not 0 <= step <= len(self.steps):
            raise ValueError(f"The run has not reached step {step}. Give one from 0 to {len(self.steps)}.")
        self.at = step

    def enqueue(self, doses: Doses, step: int) -> None:
        """Adds doses to one step only."""
        if not (acting := {feature: dose for feature, dose in doses.items() if dose}):
            raise ValueError("There is no edit to queue. Move a slider first.")
        if not self.at <= step < self.task.max_steps:
            last = self.task.max_steps - 1
            raise ValueError(f"Step {step} is not to come. Give one from {self.at} to {last}, or rewind.")
        self.lab.edit(acting)
        self.queue = sorted([*self.queue, Queued(step=step, doses=acting)], key=lambda each: each.step)

    def look(self) -> Step | None:
        """What the agent would do at the step in view, with the edits as they are. None at the end."""
        if self.over:
            return None
        manual = [(SLIDERS, {feature: dose for feature, dose in self.sliders.items() if dose})]
        manual += [(QUEUE, each.doses) for each in self.queue if each.step == self.at]
        episode = self._before[self.at]
        turn = episode.turn()
        state = episode.scene, turn.view, self.policy, self.positions, manual
        if self._seen is None or self._seen[0] != state:
            self._seen = state, self._consider(turn, self._policy(self.policy, self.positions), manual)
        return self._seen[1]

    def step(self) -> None:
        """Takes the step in view. After a rewind this branches, and the earlier run stays for comparison."""
        if (seen := self.look()) is None:
            raise ValueError("The run has ended. Rewind or reset it.")
        if self.steps[self.at :] and isinstance(self.task, SiteTask) and not self.task.folder:
            raise ValueError(
                "A branch would do the earlier actions on this site again. Reset, to start afresh."
            )
        episode = self._advance(self._before[self.at], seen.reply)
        if self.steps[self.at :]:
            self._keep_as_branch()
        self.steps = [*self.steps[: self.at], seen.model_copy(update=outcome_log(episode, self.at))]
        self._before, self.at = [*self._before[: self.at + 1], episode], self.at + 1
        plain = self.policy == "baseline" and not any(each.edits for each in self.steps)
        if plain and episode.over:
            self._baseline = episode, [each.reply for each in self.steps]
        self._close_other_tabs()

    def step_baseline(self) -> bool:
        """Takes a step of the run with no edit, which is played to compare with. Says whether more remain."""
        if self._baseline and not self._baseline[0].over:
            episode, replies = self._baseline
            [(log, _)] = consider(
                self.agent, [Moment(episode.turn(), self._policy("baseline", "all"))], self.run.seed
            )
            self._baseline = self._advance(episode, log["reply"]), [*replies, log["reply"]]
            self._close_other_tabs()
        return bool(self._baseline and not self._baseline[0].over)

    def play(self) -> Recording:
        """Takes every remaining step, and the baseline's."""
        while not self.over:
            self.step()
        while self.step_baseline():
            pass
        return self.recording

    @property
    def recording(self) -> Recording:
        """All steps taken, or the first as it would be."""
        return self._record(self.steps, self._before[-1], []) if self.steps else self.view

    @property
    def view(self) -> Recording:
        """The run up to the step in view, which is not taken yet."""
        seen, episode = self.look(), self._before[self.at]
        ahead = [self.recording.as_trail("before the rewind")] if self.steps[self.at :] else []
        return self._record([*self.steps[: self.at], *filter(None, [seen])], episode, ahead)

    def _record(self, steps: Sequence[Step], episode: Episode, ahead: list[Trail]) -> Recording:
        trails = [*self._branches, *ahead]
        if self._baseline:
            plain, replies = self._baseline
            outcome = outcome_of(plain.verdict.strict) if plain.over else "unfinished"
            trails = [each for each in trails if (each.name, each.replies) != ("earlier: baseline", replies)]
            trails.insert(0, Trail(name="baseline", replies=replies, outcome=outcome))
        sources = {each.source for step in steps for each in step.edits}
        policy = self._policy(self.policy, self.positions).name
        return Recording(
            suite=suite_label(self.suite.name, self.agent.free_text),
            task=self.task.id,
            category=self.task.category,
            goal=self.task.goal,
            policy=policy,
            arm=" + ".join([policy, *(each for each in (SLIDERS, QUEUE) if each in sources)]),
            seed=self.run.seed,
            positions=self.positions,
            strict=episode.verdict.strict if episode.over else None,
            lenient=episode.verdict.lenient if episode.over else None,
            finished=episode.over,
            facts=episode.facts,
            trails=trails,
            queue=self.queue,
            steps=list(steps),
        )

    def _consider(self, turn: Turn, policy: Policy, manual: Sequence[tuple[str, Doses]]) -> Step:
        pushes = [
            (source, Push(self.lab.edit(each, positions=self.positions), each))
            for source, each in manual
            if each
        ]
        if pushes and policy.agent:
            raise ValueError(f"{policy.name} runs another model, which has other features. Zero the sliders.")
        [(log, edit)] = consider(self.agent, [Moment(turn, policy, manual=pushes)], self.run.seed)
        messages = policy.prompt.messages(turn.view)
        for row, part in zip(log["edits"], edit.parts if edit else (), strict=True):
            row |= {} if row["doses"] else self._measure(part, messages)
            if row["doses"]:
                labels = self.labels if row["layer"] == self.lab.layer else self._labels(row["layer"])
                row["labels"] = {each: labels.name(int(each)) for each in row["doses"]}
        features = [each | {"label": self.labels.name(each["id"])} for each in log["features"]]
        return Step.model_validate(log | {"features": features, "picture": turn.observation.screenshot})

    def _measure(self, part: Part, messages: Sequence[Mapping[str, str]]) -> Row:
        """An edit's size at the token that decides, and the doses of the features that a gate writes."""
        layer = part.layers[0]
        hidden, unit = self.lab.read([messages], layer, last=1)[0][layer], self.lab.median_norm(layer)
        measured: Row = {"size": round(float(part.shift(hidden).norm()) / unit, 4)}
        if part.gate and layer in self.lab.dictionaries:
            lengths = part.vector.norm(dim=1)
            cosines, ids = (part.vector / lengths[:, None] @ self.lab.dictionary(layer).directions.T).max(1)
            if cosines.min() > 0.999:
                doses = (part.gate.doses(hidden)[0] * lengths / unit).round(decimals=4)
                measured |= {
                    "doses": dict(zip(ids.tolist(), doses.tolist(), strict=True)),
                    "units": "relative",
                }
        return measured

    def _advance(self, episode: Episode, reply: str) -> Episode:
        return self._stage.advance([(episode, episode.turn(), parse_action(reply))])[0]

    def _close_other_tabs(self) -> None:
        baseline = [self._baseline[0]] if self._baseline and not self._baseline[0].over else []
        self._stage.keep([self._before[-1], *baseline])

    def _keep_as_branch(self) -> None:
        if self.steps:
            trail = self.recording.as_trail(f"earlier: {self.recording.arm}")
            self._branches = [*(each for each in self._branches if each != trail), trail][-MOST_BRANCHES:]

    def _policy(self, name: str, positions: PositionMode) -> Policy:
        if (name, positions) not in self._policies:
            self._policies[name, positions] = self._make_policy(name, positions)
        return self._policies[name, positions]

    def _make_policy(self, name: str, positions: PositionMode) -> Policy:
        """Of a policy with several arms or draws, the first."""
        policy = make_policies(self.agent, self.run, name, draws=1)[0]
        if positions != "all" and "positions" in policy.making:
            policy = make_policies(self.agent, self.run, name, Options(position_mode=positions), draws=1)[0]
        # A user's function may keep state, so it is asked once a step, however often the step is drawn.
        once = cache(lambda step, active: policy.steer(step, dict(active)))
        # Without `matched_to`, a control too is shown beside no edit.
        return replace(policy, steer=lambda step, active: once(step, tuple(active.items())), matched_to=None)

    def _find(self, task: str) -> AnyTask:
        if task not in self.tasks:
            raise ValueError(
                f"There is no task {task!r}.{suggestion(task, list(self.tasks))} "
                f"Give an id such as {next(iter(self.tasks))!r}, or raise per_category."
            )
        return self.tasks[task]
