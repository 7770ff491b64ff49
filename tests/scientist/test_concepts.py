import unicodedata

import pytest
import yaml

from steerbook.records.paths import home
from steerbook.scientist.concepts import Concept, ScientistTask, load_concepts, load_prompts, shared_texts

CONCEPT = """\
format: 1
id: 007
kind: language
language: no
name: Norwegian
description: Text in Norwegian.
cues: [ikke, på, no, 007]
strong_evidence: It is in Norwegian.
insufficient_evidence: It is about Norway.
written_by: a test
evaluation:
  positive: [Boka ligger på bordet.]
  hard_negative: [Oslo is in Norway.]
  neutral: [The door is shut.]
"""


def written(folder, text=CONCEPT, name="concept.yaml"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_shipped_concepts_have_the_published_shape():
    concepts = load_concepts()
    assert len(concepts) >= 17
    assert {concept.kind for concept in concepts} == {"topic", "language"}
    for concept in concepts:
        assert concept.written_by == "a language model"
        assert 15 <= len(set(concept.cues)) == len(concept.cues) <= 30
        for cases in (concept.evaluation, concept.selection):
            assert [len(set(texts)) for texts in cases.model_dump().values()] == [8, 8, 4]
            assert all(10 <= len(text.split()) <= 22 for text in cases.texts)


def test_shipped_prompts_hold_no_concepts_cue():
    sets = load_prompts().model_dump(exclude={"format"})
    assert [len(prompts) for prompts in sets.values()] == [5, 20, 6, 6]
    words = {word.strip(".,").lower() for prompts in sets.values() for word in " ".join(prompts).split()}
    assert not words & {cue for concept in load_concepts() for cue in concept.cues}


def test_the_judges_splits_share_no_concept_and_each_has_a_language():
    rows = yaml.safe_load((home() / "tasks/judge/labelled.yaml").read_bytes())["rows"]
    kinds = {concept.id: concept.kind for concept in load_concepts()}
    splits = [{row["concept"] for row in rows if row["split"] == split} for split in ("development", "test")]
    assert not splits[0] & splits[1]
    assert all({kinds[concept] for concept in split} == {"topic", "language"} for split in splits)
    assert {row["relevance"] for row in rows} == {0, 1, 2, 3, 4}
    assert len({row["text"] for row in rows}) == len(rows)


def test_words_that_yaml_would_convert_stay_text(tmp_path):
    [concept] = load_concepts(written(tmp_path))
    assert (concept.id, concept.language, concept.cues) == ("007", "no", ("ikke", "på", "no", "007"))
    assert concept.selection is None


@pytest.mark.parametrize(
    "saved",
    [
        CONCEPT.replace("\n", "\r\n").encode("utf-8-sig"),
        CONCEPT.encode("utf-16"),
        unicodedata.normalize("NFD", CONCEPT).encode(),
        CONCEPT.replace("The door", "The\N{NO-BREAK SPACE}door").encode(),
        (CONCEPT + "selection:\n").encode(),
    ],
    ids=["windows", "utf-16", "decomposed", "pasted", "empty-field"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, saved):
    (tmp_path / "saved.yaml").write_bytes(saved)
    assert load_concepts(tmp_path / "saved.yaml") == load_concepts(written(tmp_path))


def test_a_concept_made_in_python_survives_a_file(tmp_path):
    fields = load_concepts()[0].model_dump(mode="json") | {"format": 1, "selection": None}
    assert load_concepts(written(tmp_path, yaml.safe_dump(fields))) == [Concept(**fields)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2", "format: got '2'"),
        ("id: 007", "id: my/concept", "'my/concept' will name a folder"),
        ("language: no", "language: Norwegian", "'Norwegian'; give a lower-case ISO 639-1 code"),
        ("kind: language", "kind: topic", "a topic has none, got 'no'"),
        ("name: Norwegian", "name:", "name: is blank"),
        ("[The door is shut.]", "[]", "evaluation.neutral: is empty"),
        ("The door is shut.", "Boka ligger på bordet.", "both a positive and a control"),
        (
            "evaluation:",
            "selection: {positive: [a], hard_negative: [b], neutral: [the  DOOR is shut.]}\nevaluation:",
            "'The door is shut.' is in both evaluation and selection",
        ),
    ],
)
def test_a_bad_concept_is_refused_by_file_and_value(tmp_path, old, new, message):
    with pytest.raises(ValueError, match=rf"concept\.yaml: .*{message}"):
        load_concepts(written(tmp_path, CONCEPT.replace(old, new)))


def test_a_folder_needs_concepts_with_ids_of_their_own(tmp_path):
    with pytest.raises(ValueError, match=r"holds no \.yaml file"):
        load_concepts(tmp_path)
    with pytest.raises(ValueError, match="Cannot read"):
        load_concepts(tmp_path / "absent.yaml")
    written(tmp_path, name="a.yaml")
    written(tmp_path, name="b.yml")
    with pytest.raises(ValueError, match=r"b\.yml: id: '007' is also the id in a\.yaml"):
        load_concepts(tmp_path)


def test_prompt_sets_may_not_overlap(tmp_path):
    text = "format: 1\ncalibration: [Say hi.]\nevaluation: [Say bye.]\npractice: [say  bye.]"
    with pytest.raises(ValueError, match=r"'say  bye\.' is listed twice"):
        load_prompts(written(tmp_path, text))
    assert shared_texts(["A b", "c"], ["a  B"]) == ["A b"]


def test_a_tasks_digest_follows_its_texts_and_numbers(tmp_path):
    def task(text=CONCEPT, alpha=60):
        [concept] = load_concepts(written(tmp_path, text))
        numbers = {"layer": 1, "reference_feature": 2, "alpha": alpha, "max_new_tokens": 8}
        return ScientistTask(id="t", concept=concept, prompts=load_prompts(), **numbers)

    assert task().digest == task(alpha=60.0).digest
    assert len({task().digest, task(alpha=61).digest, task(CONCEPT.replace("shut", "open")).digest}) == 3
    with pytest.raises(ValueError, match="frozen"):
        task().layer = 2
