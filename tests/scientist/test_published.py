"""The importer, on a made-up clone in the published layout."""

import pytest

from published_clone import (
    EXPERT,
    INDEX,
    MULTI,
    PROMPTS,
    REFERENCE,
    SINGLE,
    TASK,
    made_up_files,
    prompts,
    write_clone,
)
from steerbook.scientist.concepts import Source, load_prompts
from steerbook.scientist.published import import_published


@pytest.fixture
def files():
    return made_up_files()


@pytest.mark.filterwarnings("error")
def test_tasks_come_from_the_index_with_their_model_and_sae(tmp_path, files):
    files["tasks/unlisted/task.json"] = "never read"
    kites, latin, tents = import_published(write_clone(tmp_path, files))
    assert (kites.id, kites.layer, kites.reference_feature) == ("gemma_kites_101", 1, 11)
    assert (kites.alpha, kites.max_new_tokens) == (7, 9)
    assert (kites.concept.description, kites.concept.cues) == ("Find the feature for kites.", ("no", "007"))
    assert latin.concept.evaluation.hard_negative == ("Ein hard_negative für latin_language.",)
    assert [task.concept.language for task in (kites, latin, tents)] == [None, "la", None]
    assert latin.source == Source(
        model="org/model",
        repository="org/saes",
        revision="abc",
        file="layer_2/narrow/params.npz",
        features=64,
    )


def test_a_concept_inherits_the_prompts_it_lacks(tmp_path, files):
    tasks = import_published(write_clone(tmp_path, files))
    assert [task.prompts.calibration for task in tasks] == [("Own one.",), ("Inherited.",), ("Mine.",)]
    assert [task.prompts.evaluation for task in tasks] == [
        ("Own two.",),
        *[("Shared one.", "Shared two.")] * 2,
    ]


def test_a_linked_file_without_prompts_supplies_both_sets(tmp_path, files):
    files[PROMPTS] = {
        "schema": 1,
        "steering_calibration": prompts("A."),
        "steering_evaluation": prompts("B."),
    }
    task = import_published(write_clone(tmp_path, files))[2]
    assert (task.prompts.calibration, task.prompts.evaluation) == (("A.",), ("B.",))


def test_a_prompt_in_calibration_and_evaluation_is_kept_with_a_warning(tmp_path, files):
    files[MULTI]["steering_calibration"] = prompts("Shared two.")
    with pytest.warns(UserWarning, match=r"evaluation prompt in gemma_latin_language_102\."):
        assert import_published(write_clone(tmp_path, files))[1].prompts.calibration == ("Shared two.",)


def test_an_agent_never_practises_on_an_evaluation_prompt(tmp_path, files):
    ours = load_prompts().practice
    files[SINGLE]["steering_evaluation"] = prompts(ours[0])
    assert import_published(write_clone(tmp_path, files))[0].prompts.practice == ours[1:]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_read_the_same(tmp_path, files, encoding):
    clean = import_published(write_clone(tmp_path / "clean", files))
    assert import_published(write_clone(tmp_path / "saved", files, encoding)) == clean


@pytest.mark.parametrize(
    ("name", "keys", "value", "message"),
    [
        (INDEX, ["schema"], 2, r"benchmark\.json: schema: .*the first is 2"),
        (INDEX, ["tasks", 0, "task"], "tasks/absent.json", "names 'tasks/absent.json', but there is no file"),
        (INDEX, ["tasks", 0, "expert_feature_id"], 5, r"kites\.json: feature_id is 11, but .* gives 5"),
        (INDEX, ["tasks", 1, "concept_id"], "absent", "0 concepts whose id is 'absent'"),
        (INDEX, ["tasks", 1, "concept_id"], None, "0 concepts whose id is None"),
        (MULTI, ["concepts", 1, "id"], "latin_language", "2 concepts whose id is 'latin_language'"),
        (TASK, ["task_id"], "gemma_tent_language_103", "lists task 'gemma_tent_language_103' twice"),
        (TASK, ["task_id"], "two/parts", r"task\.json: task_id: .*will name a folder"),
        (TASK, ["sae", "hook"], "blocks.1.hook_mlp_out", "sae.hook is 'blocks.1.hook_mlp_out'"),
        (TASK, ["sae", "feature_count"], 11, "gives only 11 features"),
        (EXPERT, ["base_model"], "other", "base_model is 'other'"),
        (EXPERT, ["repo"], "other", "repo is 'other'"),
        (EXPERT, ["layer"], 4, "layer is 4"),
        (EXPERT, ["checkpoint"], "other/params.npz", "checkpoint is 'other/params.npz'"),
        (REFERENCE, ["protocol", "alpha"], float("nan"), r"reference\.json: protocol\.alpha"),
        (SINGLE, ["activation_cases", 2, "label"], "positive", r"kites\.json.*neutral: .*is empty"),
        (SINGLE, ["activation_cases", 2, "label"], "negative", "the first is 'negative'"),
        (SINGLE, ["steering_calibration"], [], r"kites\.json gives no steering_calibration"),
        (PROMPTS, ["prompts"], [], r"shared\.json, gives no steering_evaluation"),
        (INDEX, ["tasks", 0, "suite"], "../beside.json", "outside the clone"),
        (REFERENCE, ["feature_case"], "../beside.json", "outside the clone"),
        (MULTI, ["steering_prompts"], "../../../beside.json", "outside the clone"),
    ],
)
def test_a_clone_that_fails_a_check_is_refused(tmp_path, files, name, keys, value, message):
    holder = files[name]
    for key in keys[:-1]:
        holder = holder[key]
    holder[keys[-1]] = value
    with pytest.raises(ValueError, match=message):
        import_published(write_clone(tmp_path / "clone", files))


def test_a_link_may_not_lead_out_of_the_clone(tmp_path, files):
    clone = write_clone(tmp_path / "clone", files)
    (clone / PROMPTS).symlink_to((clone / PROMPTS).rename(tmp_path / "beside.json"))
    with pytest.raises(ValueError, match="outside the clone"):
        import_published(clone)


def test_a_wrong_folder_and_a_damaged_file_are_named(tmp_path, files):
    with pytest.raises(ValueError, match="Give the top folder"):
        import_published(write_clone(tmp_path, files) / "data")
    (tmp_path / TASK).write_text('{"schema": 1,')
    with pytest.raises(ValueError, match=r"task\.json cannot be read as JSON"):
        import_published(tmp_path)
