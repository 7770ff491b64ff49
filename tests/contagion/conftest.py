import pytest

from contagion_world import tiny_room


@pytest.fixture
def room(run, lab):
    return tiny_room(run, lab)
