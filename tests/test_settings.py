from pathlib import Path

import pytest

from scorekeeper.settings import BadSetting, Settings
from tests.server import ROOT


def test_a_flag_wins_over_the_environment_and_that_over_the_default(monkeypatch):
    assert Settings.read() == Settings(ROOT.resolve() / "instance", "0.0.0.0", 8000)
    for name, value in {"PORT": "9000", "DATA_DIR": "games", "RATE_LIMITS": "off"}.items():
        monkeypatch.setenv(f"SCOREKEEPER_{name}", value)
    assert Settings.read(port="9001", public_url="https://cards.test/") == Settings(
        Path.cwd() / "games", port=9001, public_url="https://cards.test", rate_limits=False
    )


def test_behind_a_proxy_it_listens_on_loopback_unless_told_otherwise(monkeypatch):
    assert Settings.read(behind_proxy="on").host == "127.0.0.1"
    monkeypatch.setenv("SCOREKEEPER_BEHIND_PROXY", "on")
    assert Settings.read().host == "127.0.0.1"
    assert Settings.read(host="0.0.0.0").host == "0.0.0.0"


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        *(("port", port, "--port") for port in ("eighty", "65536", "-1", "٣", "9" * 5000)),
        ("public_url", "cards.test", "--public-url"),
        ("public_url", "https://cards.test/?shark", "--public-url"),
        ("public_url", "https://cards.test/a b", "The path"),
        ("public_url", "https://cards.test/../shark", "The path"),
        ("public_url", "https://cards.test//shark", "The path"),
        ("public_url", "https://cards.test:port", "--public-url"),
        ("public_url", "https://карты.test", "xn--"),
        ("public_url", "https://my_cards.test", "underscore"),
        ("behind_proxy", "perhaps", "on or off"),
        ("new_clubs", "closed", "SCOREKEEPER_NEW_CLUBS takes on or off"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_setting_is_named(name, value, said):
    with pytest.raises(BadSetting, match=said):
        Settings.read(**{name: value})
