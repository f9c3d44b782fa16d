import pytest

from tests.people import upsert
from tests.shop import declare


@pytest.fixture
def shop(api):
    """A data space with orders and items, and one customer, crm:1."""
    declare(api)
    upsert(api, "crm:1")
    return api
