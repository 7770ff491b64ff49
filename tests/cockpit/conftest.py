import pytest

from steerbook.browser.agent import Agent
from steerbook.browser.catalogue import Catalogue
from steerbook.browser.discovery import fingerprint
from steerbook.browser.pilot import Pilot
from steerbook.browser.suites import load_suite


@pytest.fixture
def make_pilot(lab, run):
    """Pilots of the tiny model, whose catalogue has one edit."""
    Catalogue(**fingerprint(lab), edits={"targeted": {3: 0.9, 7: -0.9}}).save(run)

    def make(tasks="promo", **options):
        return Pilot(Agent(lab), run, load_suite(tasks, 2, 0, split="validation"), **options)

    return make
