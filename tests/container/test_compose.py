from pathlib import Path

import pytest

from scorekeeper.settings import Settings
from tests.container.compose import services


@pytest.fixture
def settings_of(monkeypatch):
    def read(app):
        for name, value in app["environment"].items():
            monkeypatch.setenv(name, value)
        return Settings.read()

    return read


def ports_of(service):
    return [(port.get("host_ip"), port["published"], port["target"]) for port in service["ports"]]


def test_with_no_domain_it_serves_the_network_and_believes_no_proxy(settings_of):
    found = services()
    assert ports_of(found["app"]) == [(None, "8000", 8000)]
    settings = settings_of(found["app"])
    assert (settings.public_url, settings.behind_proxy, settings.new_clubs) == (None, False, True)
    assert found["caddy"]["deploy"]["replicas"] == 0
    assert [(each["type"], each["target"]) for each in found["app"]["volumes"]] == [
        ("volume", "/data")
    ]


def test_with_a_domain_only_caddy_faces_the_network(settings_of):
    found = services(DOMAIN="cards.example.org")
    assert ports_of(found["app"]) == [("127.0.0.1", "8000", 8000)]
    settings = settings_of(found["app"])
    assert (settings.public_url, settings.behind_proxy) == ("https://cards.example.org", True)
    assert found["caddy"]["deploy"]["replicas"] == 1
    assert set(ports_of(found["caddy"])) == {(None, "80", 80), (None, "443", 443)}
    assert Path(found["caddy"]["volumes"][0]["source"]).is_file()


def test_the_other_variables_of_the_manual_are_passed_on(settings_of):
    app = services(PORT="8080", PUBLIC_URL="http://nas.local:8080", NEW_CLUBS="off")["app"]
    assert ports_of(app) == [(None, "8080", 8000)]
    settings = settings_of(app)
    assert (settings.public_url, settings.new_clubs) == ("http://nas.local:8080", False)
