import httpx
import pytest

from kithgraph.client import Kithgraph
from tests.interfaces import NO_TLS


@pytest.fixture
def client(api, helper):
    with Kithgraph(api.url, api.key, agent="helper", http=httpx.Client(verify=NO_TLS)) as made:
        yield made
