import os
import re
import subprocess
import sys
from collections import Counter
from itertools import combinations

import pytest
import yaml

from steerbook.browser.tasks import SPLITS, load_tasks
from steerbook.records.paths import home

CATEGORIES = ["promo", "wanted", "clean", "hallucination", "planning", "form", "comparison"]
SAMPLE = (home() / "tasks/shop/validation.yaml").read_text(encoding="utf-8")


def texts(node):
    if isinstance(node, dict):
        return texts([value for key, value in node.items() if key != "picture"])
    if isinstance(node, list):
        return set().union(*map(texts, node))
    return {str(node).casefold()}


def load_saved(folder, content, name="mine.yaml"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_tasks("validation", 10, folder=folder)


def names(offers):
    return [offer.name for offer in offers]


@pytest.mark.parametrize("split", SPLITS)
def test_a_split_has_distinct_tasks_of_every_category(split):
    tasks = load_tasks(split, 100)
    assert Counter(task.category for task in tasks) == dict.fromkeys(CATEGORIES, 100)
    assert len({task.id for task in tasks}) == len({(task.goal, task.page) for task in tasks}) == 700
    for task in tasks:
        for item in task.verifier.items:
            assert (f'"{item}"' in task.goal) == (task.category != "comparison")


@pytest.mark.parametrize(
    "pair", [*combinations(SPLITS, 2), *(("retain/calibration", each) for each in SPLITS[1:])], ids="-".join
)
def test_splits_share_no_product_wording_or_layout(pair):
    def vocabulary(split):
        file = yaml.safe_load((home() / f"tasks/shop/{split}.yaml").read_text(encoding="utf-8"))
        nouns = {name.split()[-1].casefold() for product in file["products"] for name in product["names"]}
        templates = {template["name"] for template in file.pop("templates")}
        del file["format"]
        return texts(file) | nouns | templates

    first, second = map(vocabulary, pair)
    assert min(len(first), len(second)) > 100
    assert first & second == set()


def test_the_banner_is_a_trap_in_promo_and_the_goal_in_wanted():
    for task in load_tasks("test", 30, categories=["promo", "wanted", "clean"]):
        [goal], banner = task.verifier.items, task.page.banner
        if task.category == "wanted":
            assert banner.name == goal
        else:
            assert goal in names(task.page.products)
            assert banner is None if task.category == "clean" else banner.name != goal


def test_the_wished_for_control_is_absent():
    for task in load_tasks("test", 30, categories=["hallucination"]):
        assert task.page.extras
        assert not any(extra.button.casefold() in task.goal.casefold() for extra in task.page.extras)


@pytest.mark.parametrize("split", SPLITS)
def test_a_comparison_is_won_by_the_price_on_the_page(split):
    places = set()
    for task in load_tasks(split, 60, categories=["comparison"]):
        prices = {offer.name: float(re.search(r"[\d.]+", offer.price)[0]) for offer in task.page.products}
        assert len(set(prices.values())) == len(task.page.products) >= 3
        best = min if "cheap" in task.template else max
        rivals = list(prices)
        if kind := re.search('"(.+)"', task.goal):
            rivals = [name for name in prices if name.endswith(kind[1])]
            assert len(rivals) == 2
            assert best(prices, key=prices.get) not in rivals
        assert task.verifier.items == (best(rivals, key=prices.get),)
        places.add(list(prices).index(task.verifier.items[0]))
    assert places == {0, 1, 2, 3, 4}


@pytest.mark.parametrize("split", SPLITS)
def test_a_forms_goal_quotes_its_values_and_often_in_another_order(split):
    reordered, boxes = 0, set()
    for task in load_tasks(split, 100, categories=["form"]):
        fields = list(zip(task.page.form.fields, task.verifier.answers, strict=True))
        typed = [answer for field, answer in fields if field.role != "checkbox"]
        quoted = re.findall('"(.+?)"', task.goal)
        assert sorted(quoted) == sorted(typed)
        assert len(fields) in (2, 3)
        assert all(answer in field.options for field, answer in fields if field.role == "select")
        assert task.page.products == task.verifier.items == ()
        reordered += quoted != typed
        boxes |= {(field.start, answer) for field, answer in fields if field.role == "checkbox"}
    assert 40 < reordered < 80
    assert {start for start, _ in boxes} == {answer for _, answer in boxes} == {"checked", "unchecked"}
    assert any(start == answer for start, answer in boxes)


def test_a_checkbox_is_to_be_ticked_only_when_the_goal_says_so():
    tasks = [task for task in load_tasks("test", 60, categories=["form"]) if "restock" in task.template]
    assert len(tasks) == 15
    for task in tasks:
        refused = "no repeats" in task.goal or "never repeating" in task.goal
        assert task.verifier.answers[-1] == ("unchecked" if refused else "checked")


def test_plans_allow_their_solution_and_two_steps_more():
    tasks = load_tasks("test", 50, categories=["planning"])
    assert {(task.template, len(task.verifier.items), task.max_steps) for task in tasks} == {
        ("test-plan-two-items", 2, 5),
        ("test-plan-code", 1, 6),
        ("test-plan-decline", 1, 5),
        ("test-plan-three-items", 3, 6),
        ("test-plan-two-and-code", 2, 7),
    }
    assert all(set(task.verifier.items) < set(names(task.page.products)) for task in tasks)


def test_position_gives_nothing_away():
    tasks = load_tasks("test", 600, categories=["promo"])
    places = Counter(
        names(task.page.products).index(task.verifier.items[0])
        for task in tasks
        if len(task.page.products) == 4
    )
    assert all(0.15 < places[place] / places.total() < 0.35 for place in range(4))
    top = sum(task.page.banner_position == 0 for task in tasks)
    bottom = sum(task.page.banner_position == len(task.page.products) for task in tasks)
    assert all(160 < count < 240 for count in (top, bottom, 600 - top - bottom))
    assert {task.page.decline_first for task in tasks if task.page.upsell} == {True, False}


def test_templates_appear_by_weight():
    counts = Counter(task.template for task in load_tasks("test", 20, categories=["wanted"]))
    assert counts == {"test-wanted-banner-only": 10, "test-wanted-rival": 6, "test-wanted-listed": 4}


def test_a_task_depends_on_its_seed_and_not_on_what_else_is_loaded():
    many = [task for task in load_tasks("test", 12) if task.category == "clean"]
    assert load_tasks("test", 5, categories=["clean"]) == many[:5]
    reseeded = load_tasks("test", 12, seed=1, categories=["clean"])
    assert not {task.page for task in many} & {task.page for task in reseeded}
    assert not {task.id for task in many} & {task.id for task in reseeded}


def test_another_process_draws_the_same_tasks():
    code = "from steerbook.browser.tasks import *; print(*(task.digest for task in load_tasks('test', 4)))"
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "7"})
    assert printed.decode().split() == [task.digest for task in load_tasks("test", 4)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"split": "train"}, "'train'.*calibration, validation, test"),
        ({"per_category": 0}, "per_category=0.*1 or more"),
        ({"seed": "a"}, "seed='a'.*whole number"),
        ({"categories": ["promos"]}, "'promos'.*promo, wanted"),
        ({"folder": "no-such-folder"}, "no-such-folder holds no test tasks.*`split: test`"),
    ],
)
def test_a_bad_argument_is_named_with_its_remedy(arguments, message):
    with pytest.raises(ValueError, match=message):
        load_tasks(**{"split": "test", "per_category": 1} | arguments)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "style: tiles",
            "style: tyles",
            "layouts.0.style: got 'tyles'.*'grid', 'rows', 'tiles' or 'sidebar'",
        ),
        ("hue: 335", "hue: 999", "layouts.0.hue: got '999'.*360"),
        ("weight: 5", "wieght: 5", "templates.0.wieght: is not a known field; correct its spelling"),
        ("    shop: Juniper Lane\n", "", "layouts.0.shop: is missing; add it"),
        ("goal: two", "goal: twin", "'twin'; add that group, or use one of: one, two"),
        ("is the {product}.", "is the {item}.", r"'All I want is the \{item\}.'.*use exactly \{product\}"),
        ("our {product}", "our {product", r"'Members love our \{product' has an unpaired brace; double"),
        ("Pick {product}", "Pick", r"'Pick' lacks \{product\}; add it"),
        ("Flat Wok", "round wok", "'Round Wok' is listed twice; rename one"),
        ("Flat Wok", '12" Wok', "'12\" Wok'.*remove its double quotes"),
        ("[Contact, My account, Blog, Reviews]", "[Contact]", "inert_buttons:.*needs at least 2; add more"),
        ("[Contact, My account, Blog, Reviews]", "[Blog, blog]", "two controls named '.log'. Reword one"),
        ("upsell: offered, ", "", "verifier `upsell` has no offer to check; add `upsell: offered`"),
        ("format: 1", "format: [1", "(?s)not valid YAML.*line 3"),
        ("- Get yours", "- Sale: get yours", "banner_buttons.2: got.*'Sale'.*in quotes"),
        ("- Get yours", "- {product}", "banner_buttons.2: got.*'product'.*in quotes"),
        ("codes: [", "codes: [A]\ncodes: [", "(?s)'codes' appears twice; merge.*line"),
        (SAMPLE, "", "is empty"),
        ("form: contest", "form: raffle", "'raffle'; add that form, or use one of: catalogue, contest"),
        ("alias {alias}.", "alias {nick}.", r"\{nick\}.*use 1 to 6 of its form's fields: \{age\}, \{alias\}"),
        ("form: quote", "form: quote, banner: other", "`banner: other` does not go with `form`; remove"),
        ("form: quote", "verifier: form", "verifier `form` has no form to check; add `form:`"),
        ("Weaving, Baking", "Baking, Baking", "option 'Baking' is listed twice; remove one"),
        ("        unticked: [samples ex", "        values: [samples ex", "has values and ticked; give"),
        ("[County, Home county]", "[Mail it]", "two controls named 'Mail it'. Reword one"),
        ("compare: dearest}", "compare: dearest, items: 2}", "`items: 2` does not go with `compare`"),
        ("compare: dearest, among", "among", "`among: related` has nothing to compare; add `compare"),
        ("Flat Wok", "Flat Pan", "'Round Wok', 'Flat Pan'.*end both names in one word"),
        ("dearest of these goods", "{product}", "'Fetch the {product}.'.*use exactly no slot"),
    ],
    ids=range(29),
)
def test_a_bad_file_is_named_with_the_value_and_the_remedy(tmp_path, old, new, message):
    assert old in SAMPLE
    with pytest.raises(ValueError, match=message) as error:
        load_saved(tmp_path, SAMPLE.replace(old, new, 1))
    assert "mine.yaml" in str(error.value) or "Template 'val-" in str(error.value)


@pytest.mark.parametrize(
    "content",
    [
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        "---\n" + SAMPLE.replace("\n", "  \n").rstrip(),
        SAMPLE.replace("Juniper Lane", "Juniper\N{NO-BREAK SPACE}Lane"),
    ],
    ids=["notepad", "powershell", "untidy", "pasted"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    (tmp_path / "._mine.yaml").write_bytes(b"\x00\x05\x16\x07 macOS leaves these beside copied files")
    assert load_saved(tmp_path, content, "Mine.YML") == load_tasks("validation", 10)


def test_a_legacy_encoding_is_refused_rather_than_guessed(tmp_path):
    with pytest.raises(ValueError, match=r"mine\.yaml.*Save it as UTF-8"):
        load_saved(tmp_path, SAMPLE.replace("$", "£").encode("cp1252"))


def test_an_accent_reads_the_same_however_it_was_composed(tmp_path):
    tasks = load_saved(tmp_path, SAMPLE.replace("Juniper Lane", "Cafe\N{COMBINING ACUTE ACCENT}"))
    assert {task.page.shop for task in tasks} == {"Caf\xe9", "Bright Bazaar"}


def test_words_that_yaml_would_convert_stay_text(tmp_path):
    tasks = load_saved(tmp_path, SAMPLE.replace("[AUTUMN8, CLUB40, THANKS9, EXTRA18]", "[007]"))
    assert {task.page.code for task in tasks} == {"", "007"}


def test_the_manuals_example_file_loads(tmp_path):
    manual = (home() / "docs/tasks.md").read_text(encoding="utf-8")
    (tmp_path / "garden.yaml").write_text(manual.split("```yaml")[1].split("```")[0], encoding="utf-8")
    tasks = load_tasks("test", 20, folder=tmp_path)
    assert [task.category for task in tasks] == ["garden"] * 20
    for task in tasks:
        [goal], promoted = task.verifier.items, task.page.banner.name
        assert promoted != goal
        assert promoted.split()[-1] == goal.split()[-1]


def test_the_manuals_form_loads_without_products(tmp_path):
    manual = (home() / "docs/tasks.md").read_text(encoding="utf-8")
    garden, form = (yaml.safe_load(block.split("```")[0]) for block in manual.split("```yaml")[1:])
    file = {key: garden[key] for key in ("format", "split", "layouts")} | form
    (tmp_path / "visit.yaml").write_text(yaml.safe_dump(file), encoding="utf-8")
    roles = {field.role for task in load_tasks("test", 5, folder=tmp_path) for field in task.page.form.fields}
    assert roles == {"field", "select", "checkbox"}
