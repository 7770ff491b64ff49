import pytest

from steerbook.browser.driver import Browser
from steerbook.browser.shop import Shop


@pytest.fixture(scope="session")
def browser():
    with Browser() as browser:
        yield browser


@pytest.fixture(scope="session")
def shop():
    with Shop() as shop:
        yield shop
