import pytest

from tests.steward import Steward


@pytest.fixture
def steward(api):
    """Signed in with the new data space's admin key."""
    return Steward(api)
