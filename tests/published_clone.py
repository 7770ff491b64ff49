"""A made-up clone of the scientist benchmark, in the published layout."""

import json

INDEX = "data/benchmark.json"
TASK = "tasks/kites/task.json"
SINGLE = "data/eval/kites.json"
MULTI = "data/discovery/many.json"
REFERENCE = "data/eval/kites_reference.json"
EXPERT = "data/official_cases/kites.json"
PROMPTS = "data/steering/shared.json"


def prompts(*texts):
    return [{"id": f"p{number}", "prompt": text} for number, text in enumerate(texts)]


def suite(name):
    target = {
        "concept": name,
        "cues": ["no", "007"],
        "strong_evidence": "Much.",
        "insufficient_evidence": "Little.",
    }
    labels = ["positive", "hard_negative", "neutral"]
    cases = [{"id": label, "label": label, "text": f"Ein {label} für {name}."} for label in labels]
    return {"id": name, "target": name, "steering_target": target, "activation_cases": cases}


def made_up_files():
    files = {
        INDEX: {"benchmark_id": "made-up", "model": "org/model", "sae": "org/saes", "tasks": []},
        SINGLE: suite("kites")
        | {"steering_calibration": prompts("Own one."), "steering_evaluation": prompts("Own two.")},
        MULTI: {
            "steering_calibration": prompts("Inherited."),
            "steering_prompts": "../steering/shared.json",
            "concepts": [
                suite("latin_language"),
                suite("tent_language") | {"steering_calibration": prompts("Mine.")},
            ],
        },
        PROMPTS: {"prompts": prompts("Shared one.", "Shared two.")},
    }
    for number, name in enumerate(["kites", "latin_language", "tent_language"], 1):
        task, reference = f"tasks/{name}/task.json", f"data/eval/{name}_reference.json"
        expert, release = f"data/official_cases/{name}.json", f"layer_{number}/narrow"
        hook = f"blocks.{number}.hook_resid_post"
        place = {"suite": SINGLE} if name == "kites" else {"suite": MULTI, "concept_id": name}
        files[INDEX]["tasks"].append(
            {"task": task, "reference": reference, "expert_feature_id": 10 + number} | place
        )
        files[task] = {
            "task_id": f"gemma_{name}_10{number}",
            "language": "en",
            "model": "org/model",
            "sae": {"repo": "org/saes", "release": release, "hook": hook, "feature_count": 64},
            "description": f"Find the feature for {name}.",
        }
        files[reference] = {"feature_case": expert, "protocol": {"alpha": 7, "max_new_tokens": 9}}
        files[expert] = {
            "repo": "org/saes",
            "resolved_revision": "abc",
            "base_model": "org/model",
            "checkpoint": f"{release}/params.npz",
            "hookpoint": hook,
            "layer": number,
            "feature_id": 10 + number,
        }
    return {name: each if "official" in name else {"schema": 1} | each for name, each in files.items()}


def write_clone(folder, files, encoding="utf-8"):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(content, indent=1, ensure_ascii=False), encoding=encoding)
    return folder
