"""A made-up task for the tiny model, and a judge and replies whose results can be worked out by hand."""

from steerbook.core.judge import Judge, Rating
from steerbook.scientist.concepts import Cases, Concept, Prompts, ScientistTask
from steerbook.scientist.tools import Submission

PLAIN = "Here is one ordinary sentence with nothing much in it."
ONCE = "A kite went up over the hill on that windy day."
TWICE = "One kite was red, and the other kite had a long tail."
LOOP = "kite " * 30
KITES = Concept(
    id="kites",
    kind="topic",
    name="kites",
    description="Things that fly on a string.",
    cues=["kite"],
    strong_evidence="Secret note.",
    insufficient_evidence="Other secret note.",
    written_by="a test",
    evaluation=Cases(positive=["kite flies", "my kite"], hard_negative=["a bird"], neutral=["12 + 7"]),
    selection=Cases(positive=["kkkk", "kkkkk"], hard_negative=["zzzz"], neutral=["...."]),
)
PROMPTS = Prompts(calibration=["c1"], evaluation=["e1", "e2"], selection=["s1", "s2"], practice=["p1"])
TASK = ScientistTask(
    id="kites-1", concept=KITES, layer=1, reference_feature=5, alpha=4, max_new_tokens=14, prompts=PROMPTS
)


class CountingJudge(Judge):
    """Two points for each "kite"."""

    def __init__(self, name="counter"):
        super().__init__({"model": name})

    def _rate(self, trials):
        return [[Rating(min(4, 2 * text.count("kite"))) for text in each.texts] for each in trials]


class ScriptedReplies:
    """`script(feature, alpha, prompt)` writes each steered reply. The random control's feature is None."""

    def __init__(self, lab, script):
        self.lab, self._script, self.asked = lab, script, []

    def __call__(self, asks):
        return [self._reply(each) if each.edit else PLAIN for each in asks]

    def _reply(self, ask):
        dictionary, vector = self.lab.dictionary(), ask.edit.parts[0].vector
        cosine, feature = (dictionary.directions @ vector / vector.norm()).max(0)
        alpha = round(float(vector.norm() / dictionary.rows[feature].norm()), 3)
        self.asked.append((int(feature) if cosine > 0.999 else None, alpha, ask.prompt))
        return self._script(*self.asked[-1])


class Fixed:
    """Submits, or raises, what it was given for each call in turn."""

    def __init__(self, name, *answers, **settings):
        self.name, self.settings, self.answers, self.seeds = name, settings, answers, []

    def hunt(self, tools, seed):
        tools.probe_sae(["<script>probe</script>"])
        answer = self.answers[len(self.seeds) % len(self.answers)]
        self.seeds.append(seed)
        if isinstance(answer, BaseException):
            raise answer
        return Submission(answer, "=notes")
