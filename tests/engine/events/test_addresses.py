"""Where a webhook may go. These tests judge addresses and connect to nothing."""

from ipaddress import ip_address, ip_network

import pytest

from kithgraph.engine.events.webhooks.addresses import check_url, is_allowed
from kithgraph.model.base import parse
from kithgraph.model.errors import InvalidInput
from kithgraph.model.webhooks import Target

INWARD = """
    0.0.0.0 10.1.2.3 100.64.0.1 100.100.100.200 127.0.0.1 127.9.9.9 168.63.129.16 169.254.169.254 172.16.0.1
    192.0.0.192 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::127.0.0.1 ::ffff:10.0.0.1
    ::ffff:a9fe:a9fe ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::1 2001::1 2002:7f00:1:: fc00::1 fd00:ec2::254 fe80::1
    fe80::1%eth0 fec0::1 ff02::1
"""
OFFICE = [ip_network("10.1.0.0/16")]


def check(url, networks=()):
    check_url(parse(Target, {"url": url}).url, networks)


def test_no_inward_address_is_allowed():
    assert [each for each in INWARD.split() if is_allowed(ip_address(each), "https", ())] == []


@pytest.mark.parametrize("address", ["93.184.215.14", "::ffff:93.184.215.14", "64:ff9b::5db8:d70e", "2606:4700::1"])
def test_a_public_address_is_allowed_only_under_tls(address):
    assert is_allowed(ip_address(address), "https", ())
    assert not is_allowed(ip_address(address), "http", OFFICE)


def test_the_allow_list_opens_its_networks_and_no_other():
    assert [each for each in INWARD.split() if is_allowed(ip_address(each), "http", OFFICE)] == ["10.1.2.3"]
    assert is_allowed(ip_address("::ffff:10.1.2.3"), "http", OFFICE)


@pytest.mark.parametrize(
    "url",
    [
        *(
            f"https://{host}/"
            for host in ("2130706433", "0x7f.1", "0177.0.0.1", "127.1", "[::ffff:7f00:1]", "10.0.0.1.")
        ),
        "https://%31%30.0.0.1/",
        "https://10.0.0.1\\@example.com/",
        "https://name:password@example.com/",
        "http://example.com/",
        "ftp://example.com/",
        "example.com",
        pytest.param("https://example.com/" + "é" * 900, id="too long once encoded"),
    ],
)
def test_an_unfit_url_is_refused_however_it_is_spelt(url):
    with pytest.raises(InvalidInput) as refused:
        check(url)
    assert refused.value.field == "url"
