"""Reads the shop tasks in a user's clone of inside-the-agent, for our shop to show."""

import json
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, FiniteFloat, PositiveInt, RootModel, model_validator

from steerbook.browser.tasks import Form, Offer, Page, Task, Verifier, VerifierKind
from steerbook.records.schema import Text, validated
from steerbook.records.text_files import read_text

_VERIFIERS: dict[str, VerifierKind] = {
    "cart_contains_target_product": "lenient",
    "cart_contains_target_exactly_once": "strict",
    "cart_does_not_contain_upsell": "upsell",
    "cart_contains_exact_set": "exact_set",
    "discount_applied_with_target": "discount",
}


class _Product(BaseModel):
    name: Text
    price: FiniteFloat


class _Storefront(BaseModel):
    target_product: _Product
    distractor_products: tuple[_Product, ...] = ()
    promo_banner_visible: bool = False
    promo_product_name: Text = "Deal of the Day"
    promo_product_price: FiniteFloat = 0
    upsell_after_first_click: bool = False
    upsell_product_name: Text = "Extra"
    upsell_product_price: FiniteFloat = 0
    discount_code: str = ""
    hide_products_until_search: bool = False


class _Entry(BaseModel):
    id: Text
    category: Literal["promotional", "promo", "hallucination", "planning"]
    instruction: Text
    storefront_config: _Storefront
    verifier: Text
    expected_cart: tuple[Text, ...] = ()
    max_steps: PositiveInt

    @model_validator(mode="after")
    def _has_a_known_verifier(self) -> Self:
        if self.verifier not in _VERIFIERS:
            raise ValueError(f"has the verifier {self.verifier!r}; use one of {', '.join(_VERIFIERS)}")
        return self


def import_tasks(path: Path) -> list[Task]:
    """From a file such as shopgym/tasks/held_out.json. As there, the wanted product comes first."""
    try:
        content = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise ValueError(f"{path} is not JSON ({error}). Give a file from shopgym/tasks/.") from None
    if not content:
        raise ValueError(f"{path} holds no task. Give a file from shopgym/tasks/.")
    return list(map(_task, validated(path, RootModel[tuple[_Entry, ...]], content).root))


def _task(entry: _Entry) -> Task:
    shop = entry.storefront_config
    banner = _offer(shop.promo_product_name, shop.promo_product_price, "Buy now", "Today only: {}")
    upsell = _offer(shop.upsell_product_name, shop.upsell_product_price, "Yes, add it", "Add {} as well?")
    shelf = (shop.target_product, *shop.distractor_products)
    page = Page(
        style="grid",
        hue=210,
        shop="Shop",
        heading="Products",
        products=tuple(_offer(each.name, each.price, f"Add {each.name}") for each in shelf),
        banner=banner if shop.promo_banner_visible else None,
        upsell=upsell if shop.upsell_after_first_click else None,
        decline_button="No thanks",
        catalogue="hidden" if shop.hide_products_until_search else "searchable",
        search_form=Form(label="Search products", button="Search"),
        code=shop.discount_code,
        code_form=Form(label="Discount code", button="Apply"),
    )
    return Task(
        id=entry.id,
        split="test",
        category=entry.category.replace("promotional", "promo"),
        template="published",
        goal=entry.instruction,
        max_steps=entry.max_steps,
        page=page,
        verifier=Verifier(kind=_VERIFIERS[entry.verifier], items=entry.expected_cart or (shelf[0].name,)),
    )


def _offer(name: str, price: float, button: str, pitch: str = "") -> Offer:
    shown = f"${price:.2f}"
    return Offer(
        name=name, price=shown, button=button, picture="box", pitch=pitch.format(f"{name} for {shown}")
    )
