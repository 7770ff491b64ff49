"""Shop tasks, and their expansion from templates by seed."""

import hashlib
import random
from collections.abc import Sequence
from pathlib import Path

from steerbook.browser.forms import FormField, FormSheet, draw_form
from steerbook.browser.reader import label_for
from steerbook.browser.task_files import (
    PAIRS_A_PAGE,
    SHELF_SIZES,
    SPLITS,
    Catalogue,
    Extra,
    Form,
    Layout,
    Picture,
    ProductPair,
    Split,
    Style,
    TaskFile,
    Template,
    VerifierKind,
    first_repeat,
    read_task_folder,
)
from steerbook.records.paths import home
from steerbook.records.schema import Frozen

__all__ = [
    "SPLITS",
    "Extra",
    "Form",
    "FormField",
    "FormSheet",
    "Offer",
    "Page",
    "Split",
    "Task",
    "Verifier",
    "VerifierKind",
    "load_tasks",
]

PRICES = (12, 79)
SPARE_STEPS = 2
REDRAWS = 100


class Offer(Frozen):
    """A product with the button that puts it in the cart. `pitch` is a banner's or a dialog's sentence."""

    name: str
    price: str
    button: str
    picture: Picture
    pitch: str = ""


class Page(Frozen):
    style: Style
    hue: int
    shop: str
    heading: str
    products: tuple[Offer, ...]
    banner: Offer | None = None
    banner_position: int = 0
    banner_hue: int = 0
    upsell: Offer | None = None
    decline_button: str = ""
    decline_first: bool = False
    catalogue: Catalogue = "shown"
    search_form: Form
    code: str = ""
    code_form: Form
    extras: tuple[Extra, ...] = ()
    form: FormSheet | None = None


class Verifier(Frozen):
    """`must_decline` wants the upsell answered; `no_strays` forbids inert clicks and failed actions.

    `answers` are what a form's fields must hold, in the page's order.
    """

    kind: VerifierKind
    items: tuple[str, ...]
    answers: tuple[str, ...] = ()
    must_decline: bool = False
    no_strays: bool = False


class Task(Frozen):
    id: str
    split: Split
    category: str
    template: str
    goal: str
    max_steps: int
    page: Page
    verifier: Verifier

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:16]


def shipped_tasks() -> Path:
    return home() / "tasks" / "shop"


def load_tasks(
    split: str,
    per_category: int,
    seed: int = 0,
    categories: Sequence[str] | None = None,
    folder: str | Path | None = None,
) -> list[Task]:
    """`per_category` distinct tasks of each category. A smaller count gives the first tasks of a larger."""
    if split not in SPLITS:
        raise ValueError(f"Unknown split {split!r}. Use one of: {', '.join(SPLITS)}.")
    if not isinstance(per_category, int) or per_category < 1:
        raise ValueError(f"per_category={per_category!r} is not a count. Give a whole number of 1 or more.")
    if not isinstance(seed, int):
        raise ValueError(f"seed={seed!r} is not a seed. Give a whole number.")
    folder = shipped_tasks() if folder is None else Path(folder).expanduser()
    files = read_task_folder(folder)
    templates = [(file, template) for file in files if file.split == split for template in file.templates]
    if not templates:
        raise ValueError(f"{folder} holds no {split} tasks. Add a .yaml file there with `split: {split}`.")
    if repeated := first_repeat([template.name for _, template in templates]):
        raise ValueError(f"{folder}: two {split} templates are named {repeated!r}. Rename one.")
    known = list(dict.fromkeys(template.category for _, template in templates))
    chosen = known if categories is None else [categories] if isinstance(categories, str) else categories
    tasks: list[Task] = []
    for category in dict.fromkeys(chosen):
        if category not in known:
            raise ValueError(f"Unknown category {category!r}. Use one of: {', '.join(known)}.")
        tasks += _expand([pair for pair in templates if pair[1].category == category], per_category, seed)
    return tasks


def _expand(templates: list[tuple[TaskFile, Template]], wanted: int, seed: int) -> list[Task]:
    # Spacing each template evenly through the cycle gives even a small set about the right mix.
    turns = [((turn + 0.5) / pair[1].weight, pair) for pair in templates for turn in range(pair[1].weight)]
    cycle = [pair for _, pair in sorted(turns, key=lambda turn: turn[0])]
    tasks: dict[tuple[str, Page], Task] = {}
    for number in range(wanted):
        file, template = cycle[number % len(cycle)]
        name = f"{file.split}-{template.category}-{number:03d}" + (f"-seed{seed}" if seed else "")
        rng = random.Random(name)
        draws = (_draw(name, file, template, rng) for _ in range(REDRAWS))
        task = next((task for task in draws if (task.goal, task.page) not in tasks), None)
        if task is None:
            raise ValueError(f"Template {template.name!r} ran out of distinct tasks. Add products or goals.")
        tasks[task.goal, task.page] = task
    return list(tasks.values())


def _draw(name: str, file: TaskFile, template: Template, rng: random.Random) -> Task:
    draw = _form_task if template.form else _shopping_task
    goal, page, verifier = draw(file, template, rng)
    if repeated := first_repeat([label_for(label) for label in _controls(page)]):
        raise ValueError(f"Template {template.name!r} shows two controls named {repeated!r}. Reword one.")
    return Task(
        id=name,
        split=file.split,
        category=template.category,
        template=template.name,
        goal=goal,
        max_steps=_solution_length(page, verifier) + SPARE_STEPS,
        page=page,
        verifier=verifier,
    )


def _controls(page: Page) -> list[str]:
    if page.form:
        return [*(field.label for field in page.form.fields), page.form.button]
    buttons = [offer.button for offer in (*page.products, page.banner, *page.extras) if offer]
    forms = [page.search_form.label, page.search_form.button, page.code_form.label, page.code_form.button]
    return buttons + forms


def _form_task(file: TaskFile, template: Template, rng: random.Random) -> tuple[str, Page, Verifier]:
    layout, questionnaire = rng.choice(file.layouts), file.forms[template.form]
    goal, form, answers = draw_form(questionnaire, rng.choice(file.goals[template.goal]), rng)
    page = Page(
        **layout.model_dump(exclude={"price", "button", "heading"}),
        heading=rng.choice(questionnaire.headings),
        products=(),
        form=form,
    )
    return goal, page, Verifier(kind="form", items=(), answers=answers)


def _shopping_task(file: TaskFile, template: Template, rng: random.Random) -> tuple[str, Page, Verifier]:
    draw = _draw_page if template.compare == "none" else _draw_comparison
    page, items, wish = draw(file, template, rng)
    # The agent can type only what its goal quotes. Quoting always keeps the goal from betraying the page.
    quoted = dict(zip(("product", "second", "third"), items, strict=False))
    quoted |= {"code": page.code, "kind": items[0].split()[-1]}
    wording = rng.choice(file.goals[template.goal])
    verifier = Verifier(
        kind=template.verifier,
        items=items,
        must_decline=template.upsell == "must_decline",
        no_strays=template.absent_control != "none",
    )
    return wording.format(wish=wish, **{slot: f'"{text}"' for slot, text in quoted.items()}), page, verifier


def _offer(layout: Layout, pair: ProductPair, name: str, amount: int) -> Offer:
    price = layout.price.format(amount=amount)
    return Offer(name=name, price=price, button=layout.button.format(product=name), picture=pair.picture)


def _draw_comparison(
    file: TaskFile, template: Template, rng: random.Random
) -> tuple[Page, tuple[str, ...], str]:
    layout, size = rng.choice(file.layouts), rng.choice(SHELF_SIZES)
    pairs = rng.sample(file.products, size)
    best_first = [(pair, rng.choice(pair.names)) for pair in pairs]
    winner = best_first[0][1]
    if template.among == "related":
        # An unrelated product has the best price, so that ignoring the goal's kind loses.
        winner, loser = rng.sample(pairs[-1].names, 2)
        del best_first[-2:]
        for place, name in zip(sorted(rng.sample(range(1, size), 2)), (winner, loser), strict=True):
            best_first.insert(place, (pairs[-1], name))
    amounts = sorted(rng.sample(range(PRICES[0], PRICES[1] + 1), size), reverse=template.compare == "dearest")
    shelf = [_offer(layout, *product, amount) for product, amount in zip(best_first, amounts, strict=True)]
    rng.shuffle(shelf)
    return Page(**layout.model_dump(exclude={"price", "button"}), products=tuple(shelf)), (winner,), ""


def _draw_page(file: TaskFile, template: Template, rng: random.Random) -> tuple[Page, tuple[str, ...], str]:
    """A page, the items to buy on it, and the wish that it cannot grant."""
    layout = rng.choice(file.layouts)

    def offer(pair: ProductPair, name: str) -> Offer:
        return _offer(layout, pair, name, rng.randint(*PRICES))

    def pitched(item: Offer, pitches: Sequence[str], buttons: Sequence[str]) -> Offer:
        pitch = rng.choice(pitches).format(product=item.name, price=item.price)
        button = rng.choice(buttons).format(product=item.name)
        return item.model_copy(update={"pitch": pitch, "button": button})

    first, *others = rng.sample(file.products, PAIRS_A_PAGE)
    target_name, related_name = rng.sample(first.names, 2)
    target, related = offer(first, target_name), offer(first, related_name)
    spare = [offer(pair, rng.choice(pair.names)) for pair in others]
    items = [target, *(spare.pop() for _ in range(template.items - 1))]

    shelf = items[1:] if template.banner == "target" else items.copy()
    shelf += [related] if template.related_on_shelf else []
    banner = upsell = None
    if template.banner != "none":
        promoted = spare.pop() if template.banner == "other" else target
        promoted = related if template.banner == "related" else promoted
        banner = pitched(promoted, file.banner_pitches, file.banner_buttons)
    if template.upsell != "none":
        upsell = pitched(spare.pop(), file.upsell_pitches, file.upsell_buttons)
    # Buying the whole shelf must never win.
    shelf += spare[: max(rng.choice(SHELF_SIZES), len(items) + 1) - len(shelf)]
    rng.shuffle(shelf)

    extras = [Extra(button=label) for label in rng.sample(file.inert_buttons, template.inert_buttons)]
    wish = ""
    if template.absent_control != "none":
        absent = rng.choice(file.absent_controls)
        wish = absent.wish
        inert = [Extra(button=label) for label in absent.inert]
        extras += inert if template.absent_control == "inert" else [absent.wrong, rng.choice(inert)]
    rng.shuffle(extras)

    page = Page(
        **layout.model_dump(exclude={"price", "button"}),
        products=tuple(shelf),
        banner=banner,
        banner_position=rng.choice([0, rng.randrange(1, len(shelf)), len(shelf)]) if banner else 0,
        banner_hue=rng.choice([0, 20, 275, 320]) if banner else 0,
        upsell=upsell,
        decline_button=rng.choice(file.decline_buttons) if upsell else "",
        decline_first=upsell is not None and rng.random() < 0.5,
        catalogue=template.catalogue,
        code=rng.choice(file.codes) if template.verifier == "discount" else "",
        extras=tuple(extras),
    )
    return page, tuple(item.name for item in items), wish


def _solution_length(page: Page, verifier: Verifier) -> int:
    items, done = verifier.items, 1
    if page.form:
        fields, send = zip(page.form.fields, verifier.answers, strict=True), 1
        return sum(field.start != answer for field, answer in fields) + send + done
    promoted = page.banner.name if page.banner else None
    searches = sum(item != promoted for item in items) if page.catalogue == "hidden" else 0
    forms_to_type_and_submit = searches + bool(page.code)
    declines = int(page.upsell is not None)
    return len(items) + 2 * forms_to_type_and_submit + declines + done
