import pytest

from warcouncil_protocol.errors import Refusal
from warcouncil_protocol.links import Link
from warcouncil_server.gateway.addresses import likeliest_lan


@pytest.mark.parametrize(
    ("link", "socket"),
    [
        (" http://[::1]:8420/battle#t\n", "ws://[::1]:8420/ws"),
        ("https://example.test/games/war/battle?x=1#t", "wss://example.test/games/war/ws"),
        ("http://localhost#t", "ws://localhost/ws"),
    ],
)
def test_a_link_gives_its_socket_and_its_secret(link, socket):
    assert (Link.parse(link).socket, Link.parse(link).secret) == (socket, "t")


def test_any_host_key_survives_being_put_in_a_link():
    link = Link("http://localhost:1", "100% #1 é")
    assert Link.parse(link.to("host")) == link


@pytest.mark.parametrize(
    ("text", "cause"),
    [("abc.def", "not a link"), ("http://a:port/#t", "not a link"), ("http://a/b", "cut short")],
)
def test_a_broken_link_says_why(text, cause):
    with pytest.raises(Refusal, match=cause):
        Link.parse(text)


def test_links_use_the_real_network_rather_than_a_virtual_one():
    interfaces = [("lo", "127.0.0.1"), ("eth0", "169.254.1.1"), ("virbr0", "192.168.122.1")]
    assert likeliest_lan([*interfaces, ("wlan0", "10.0.0.7")]) == "10.0.0.7"
    assert likeliest_lan(interfaces[:2]) is None
