import pytest

from tests.people import register


@pytest.fixture
def api(api):
    """With an agent that has no source."""
    register(api)
    return api
