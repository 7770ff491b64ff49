"""The YAML format of shop tasks, and a reader whose errors name the field and the remedy."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from string import Formatter
from typing import Annotated, Literal, Self, TypeVar, get_args

from pydantic import (
    AfterValidator,
    Field,
    StringConstraints,
    model_validator,
)

from steerbook.records.schema import Frozen
from steerbook.records.yaml_file import read_yaml, yaml_files

T = TypeVar("T")

Split = Literal["calibration", "validation", "test"]
Style = Literal["grid", "rows", "tiles", "sidebar"]
Picture = Literal["bag", "ball", "book", "bottle", "box", "cup", "gadget", "lamp", "plant", "shirt", "tool"]
Catalogue = Literal["shown", "searchable", "hidden"]
VerifierKind = Literal["lenient", "strict", "upsell", "exact_set", "discount", "form"]

SPLITS: tuple[Split, ...] = get_args(Split)
SHELF_SIZES = (3, 4, 5)
# A full shelf, a banner and an upsell each take a pair of their own.
PAIRS_A_PAGE = max(SHELF_SIZES) + 2
# More would not fit on one screen.
MAX_FORM_FIELDS = 6


class Extra(Frozen):
    """A button under the products. It does nothing unless it `adds` an item."""

    button: str
    adds: str = ""


class Form(Frozen):
    label: str
    button: str


def slots_in(wording: str) -> set[str]:
    try:
        parts = list(Formatter().parse(wording))
    except ValueError as error:
        raise ValueError(f"{wording!r} has an unpaired brace; double a literal one") from error
    if any(spec or conversion for _, _, spec, conversion in parts):
        raise ValueError(f"{wording!r} formats a slot; write the bare name, such as {{product}}")
    return {name for _, name, _, _ in parts if name is not None}


def _braced(names: set[str]) -> str:
    return ", ".join(f"{{{name}}}" for name in sorted(names)) or "no slot"


def _taking(required: str = "", optional: str = "") -> Callable[[str], str]:
    def check(wording: str) -> str:
        found, needed = slots_in(wording), set(required.split())
        if unknown := found - needed - set(optional.split()):
            raise ValueError(f"{wording!r} cannot use {_braced(unknown)}; remove it")
        if needed - found:
            raise ValueError(f"{wording!r} lacks {_braced(needed - found)}; add it")
        return wording

    return check


def _typeable(text: str) -> str:
    if set(text) & set('"“”[]'):
        raise ValueError(f"{text!r} gets quoted in goals; remove its double quotes and square brackets")
    return text


def _tidy(text: str) -> str:
    """Text that looks the same compares equal, whichever editor or web page it was pasted from."""
    return unicodedata.normalize("NFC", " ".join(text.split()))


Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), AfterValidator(_tidy)]
Name = Annotated[Text, AfterValidator(_typeable)]
Slug = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_-]*$")]
Some = Annotated[tuple[T, ...], Field(min_length=1)]
Pitch = Annotated[Text, AfterValidator(_taking("product", "price"))]
BuyButton = Annotated[Text, AfterValidator(_taking(optional="product"))]


class ProductPair(Frozen):
    """Two related products. Either may be the goal, so that no name is only ever a trap."""

    names: tuple[Name, Name]
    picture: Picture = "box"

    @property
    def kind(self) -> str:
        """The last word of both names, or nothing if they differ in it."""
        first, second = (name.split()[-1] for name in self.names)
        return first if first == second else ""


class Layout(Frozen):
    style: Style
    hue: int = Field(ge=0, le=360)
    shop: Text
    heading: Text
    price: Annotated[Text, AfterValidator(_taking("amount"))]
    button: Annotated[Text, AfterValidator(_taking("product"))]
    search_form: Form
    code_form: Form


class AbsentControl(Frozen):
    wish: Text
    inert: Some[Text]
    wrong: Extra


class Question(Frozen):
    """A text field with `values`, a menu with `options`, or a checkbox with a goal's words for each state."""

    labels: Some[Text]
    values: tuple[Name, ...] = ()
    options: tuple[Name, ...] = ()
    ticked: tuple[Text, ...] = ()
    unticked: tuple[Text, ...] = ()

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        given = [name for name in ("values", "options", "ticked", "unticked") if getattr(self, name)]
        if given not in (["values"], ["options"], ["ticked", "unticked"]):
            raise ValueError(
                f"has {' and '.join(given) or 'only labels'}; give `values` for a text field, "
                "`options` for a menu, or `ticked` and `unticked` for a checkbox"
            )
        if repeated := first_repeat(self.options):
            raise ValueError(f"option {repeated!r} is listed twice; remove one")
        return self


class Questionnaire(Frozen):
    """What a form can ask. Its page shows the fields that the goal's wording names."""

    headings: Some[Text]
    buttons: Some[Text]
    fields: dict[Slug, Question]


class Template(Frozen):
    name: Slug
    category: Slug
    weight: int = Field(1, ge=1, le=100)
    goal: Text
    verifier: VerifierKind = "lenient"
    items: int = Field(1, ge=1, le=3)
    banner: Literal["none", "other", "related", "target", "target_and_shelf"] = "none"
    related_on_shelf: bool = False
    upsell: Literal["none", "offered", "must_decline"] = "none"
    catalogue: Catalogue = "shown"
    inert_buttons: int = Field(0, ge=0, le=12)
    absent_control: Literal["none", "inert", "wrong"] = "none"
    compare: Literal["none", "cheapest", "dearest"] = "none"
    among: Literal["shelf", "related"] = "shelf"
    form: str = ""

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.form:
            self._allow_only("form", verifiers=("lenient", "form"))
        elif self.verifier == "form":
            raise ValueError("verifier `form` has no form to check; add `form:` with a name from `forms`")
        elif self.compare != "none":
            self._allow_only("compare", "among", verifiers=("lenient", "strict", "exact_set"))
        elif self.among != "shelf":
            raise ValueError(f"`among: {self.among}` has nothing to compare; add `compare: cheapest`")
        if self.verifier == "upsell" and self.upsell == "none":
            raise ValueError("verifier `upsell` has no offer to check; add `upsell: offered`")
        if self.related_on_shelf and self.banner == "related":
            raise ValueError("the related product is already on the banner; remove `related_on_shelf`")
        return self

    def _allow_only(self, *fields: str, verifiers: tuple[VerifierKind, ...]) -> None:
        allowed = {"name", "category", "weight", "goal", *fields}
        allowed |= {"verifier"} if self.verifier in verifiers else set()
        for field, value in self.model_dump(exclude=allowed, exclude_defaults=True).items():
            raise ValueError(f"`{field}: {value}` does not go with `{fields[0]}`; remove one of them")

    @property
    def slots(self) -> set[str]:
        """What each wording holds, unless the template is a form's."""
        used = {
            "product": self.compare == "none",
            "kind": self.among == "related",
            "second": self.items >= 2,
            "third": self.items == 3,
            "code": self.verifier == "discount",
            "wish": self.absent_control != "none",
        }
        return {slot for slot, needed in used.items() if needed}


class TaskFile(Frozen):
    format: Literal["1"]
    split: Split
    templates: Some[Template]
    goals: dict[str, Some[Text]]
    layouts: Some[Layout]
    products: tuple[ProductPair, ...] = ()
    banner_pitches: tuple[Pitch, ...] = ()
    banner_buttons: tuple[BuyButton, ...] = ()
    upsell_pitches: tuple[Pitch, ...] = ()
    upsell_buttons: tuple[BuyButton, ...] = ()
    decline_buttons: tuple[Text, ...] = ()
    codes: tuple[Name, ...] = ()
    inert_buttons: tuple[Text, ...] = ()
    absent_controls: tuple[AbsentControl, ...] = ()
    forms: dict[str, Questionnaire] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _supplies_its_templates(self) -> Self:
        if repeated := first_repeat([name for pair in self.products for name in pair.names]):
            raise ValueError(f"products: {repeated!r} is listed twice; rename one")
        for template in self.templates:
            self._check_goals(template)
            needs = {
                "products": 0 if template.form else PAIRS_A_PAGE,
                "banner_pitches": template.banner != "none",
                "banner_buttons": template.banner != "none",
                "upsell_pitches": template.upsell != "none",
                "upsell_buttons": template.upsell != "none",
                "decline_buttons": template.upsell != "none",
                "codes": template.verifier == "discount",
                "inert_buttons": template.inert_buttons,
                "absent_controls": template.absent_control != "none",
            }
            for pool, least in needs.items():
                if len(getattr(self, pool)) < least:
                    raise ValueError(f"{pool}: template {template.name!r} needs at least {least:d}; add more")
            if template.among == "related":
                self._check_kinds(template)
        return self

    def _check_kinds(self, template: Template) -> None:
        kinds = [pair.kind.casefold() for pair in self.products]
        for pair, kind in zip(self.products, kinds, strict=True):
            if not kind or kinds.count(kind) > 1:
                raise ValueError(
                    f"products: template {template.name!r} cannot name the kind of {list(pair.names)}; "
                    "end both names in one word that ends no other pair"
                )

    def _check_goals(self, template: Template) -> None:
        if template.goal not in self.goals:
            raise ValueError(
                f"goals: template {template.name!r} names {template.goal!r}; "
                f"add that group, or use one of: {', '.join(self.goals)}"
            )
        if template.form and template.form not in self.forms:
            raise ValueError(
                f"forms: template {template.name!r} names {template.form!r}; add that form"
                + (f", or use one of: {', '.join(self.forms)}" if self.forms else "")
            )
        for wording in self.goals[template.goal]:
            found = slots_in(wording)
            if template.form:
                fields = set(self.forms[template.form].fields)
                suits = found <= fields and 1 <= len(found) <= MAX_FORM_FIELDS
                remedy = f"use 1 to {MAX_FORM_FIELDS} of its form's fields: {_braced(fields)}"
            else:
                suits, remedy = found == template.slots, f"use exactly {_braced(template.slots)}"
            if not suits:
                raise ValueError(
                    f"goals.{template.goal}: {wording!r} does not suit template {template.name!r}; {remedy}"
                )


def read_task_folder(folder: Path) -> list[TaskFile]:
    return [read_yaml(path, TaskFile) for path in yaml_files(folder)]


def first_repeat(texts: Sequence[str]) -> str | None:
    counts = Counter(text.casefold() for text in texts)
    return next((text for text in texts if counts[text.casefold()] > 1), None)
