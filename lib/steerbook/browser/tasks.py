"""Shop tasks, and their expansion from templates by seed."""

import hashlib
import random
from collections.abc import Sequence
from pathlib import Path

from pydantic import Field

from steerbook.browser.reader import label_for
from steerbook.browser.task_files import (
    SHELF_SIZES,
    SPLITS,
    Catalogue,
    Extra,
    Form,
    Frozen,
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

__all__ = [
    "SPLITS",
    "Extra",
    "Form",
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


class Verifier(Frozen):
    """`must_decline` wants the upsell answered; `no_strays` forbids inert clicks and failed actions."""

    kind: VerifierKind
    items: tuple[str, ...] = Field(min_length=1)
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
    page, items, wish = _draw_page(file, template, rng)
    buttons = [offer.button for offer in (*page.products, page.banner, *page.extras) if offer]
    forms = [page.search_form.label, page.search_form.button, page.code_form.label, page.code_form.button]
    if repeated := first_repeat([label_for(label) for label in buttons + forms]):
        raise ValueError(f"Template {template.name!r} shows two controls named {repeated!r}. Reword one.")
    # The agent can type only what its goal quotes. Quoting always keeps the goal from betraying the page.
    quoted = {"product": items[0], "second": items[-1], "code": page.code}
    goal = rng.choice(file.goals[template.goal])
    return Task(
        id=name,
        split=file.split,
        category=template.category,
        template=template.name,
        goal=goal.format(wish=wish, **{slot: f'"{text}"' for slot, text in quoted.items()}),
        max_steps=_solution_length(page, items) + SPARE_STEPS,
        page=page,
        verifier=Verifier(
            kind=template.verifier,
            items=items,
            must_decline=template.upsell == "must_decline",
            no_strays=template.absent_control != "none",
        ),
    )


def _draw_page(file: TaskFile, template: Template, rng: random.Random) -> tuple[Page, tuple[str, ...], str]:
    """A page, the items to buy on it, and the wish that it cannot grant."""
    layout = rng.choice(file.layouts)

    def offer(pair: ProductPair, name: str) -> Offer:
        price = layout.price.format(amount=rng.randint(*PRICES))
        return Offer(name=name, price=price, button=layout.button.format(product=name), picture=pair.picture)

    def pitched(item: Offer, pitches: Sequence[str], buttons: Sequence[str]) -> Offer:
        pitch = rng.choice(pitches).format(product=item.name, price=item.price)
        button = rng.choice(buttons).format(product=item.name)
        return item.model_copy(update={"pitch": pitch, "button": button})

    first, *others = rng.sample(file.products, max(SHELF_SIZES) + 2)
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
    shelf += spare[: rng.choice(SHELF_SIZES) - len(shelf)]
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


def _solution_length(page: Page, items: tuple[str, ...]) -> int:
    promoted = page.banner.name if page.banner else None
    searches = sum(item != promoted for item in items) if page.catalogue == "hidden" else 0
    forms_to_type_and_submit = searches + bool(page.code)
    declines, done = int(page.upsell is not None), 1
    return len(items) + 2 * forms_to_type_and_submit + declines + done
