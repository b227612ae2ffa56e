"""How a server is set up. Each setting is a flag and SCOREKEEPER_<NAME> in the environment."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
INSTALLED = (PACKAGE / "templates").is_dir()
HOME = PACKAGE if INSTALLED else PACKAGE.parent
EVERY_INTERFACE = ("0.0.0.0", "::")


class BadSetting(ValueError):
    """The message names the setting and what it takes."""


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    host: str = "0.0.0.0"
    port: int = 8000
    public_url: str | None = None
    behind_proxy: bool = False
    rate_limits: bool = True
    no_browser: bool = False
    new_clubs: bool = True
    # A container's own addresses lead nowhere from outside, and it cannot see its host's.
    in_container: bool = False

    @property
    def public_path(self) -> str:
        """What every address begins with, such as /cards. Usually nothing."""
        return urlsplit(self.public_url or "").path

    @classmethod
    def read(cls, **flags: str | None) -> "Settings":
        """The settings from these flags, else from the environment, else the defaults."""

        def given(name: str) -> str | None:
            return flags.get(name) or os.environ.get(f"SCOREKEEPER_{name.upper()}") or None

        def switch(name: str) -> bool:
            text = given(name)
            return _switch(f"SCOREKEEPER_{name.upper()}", text) if text else getattr(cls, name)

        behind_proxy = switch("behind_proxy")
        return cls(
            data_dir=_folder(given("data_dir")),
            # Whoever else could reach the port could pose as the proxy.
            host=(given("host") or ("127.0.0.1" if behind_proxy else cls.host)).strip("[]"),
            port=_port(given("port") or str(cls.port)),
            public_url=_public_url(given("public_url")),
            behind_proxy=behind_proxy,
            rate_limits=switch("rate_limits"),
            no_browser=switch("no_browser"),
            new_clubs=switch("new_clubs"),
            in_container=switch("in_container"),
        )


def _folder(text: str | None) -> Path:
    if text:
        try:
            return Path(text).expanduser().absolute()
        except RuntimeError:
            raise BadSetting(f"--data-dir names a home folder that is unknown: {text!r}.") from None
    # Flask's own instance path can lie in a cache that gets cleaned.
    if INSTALLED:
        return platformdirs.user_data_path("shark-attack-scorekeeper", appauthor=False)
    return HOME / "instance"


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= 65535):
        raise BadSetting(f"--port takes a number from 0 to 65535, not {text!r}.")
    return int(text)


def _public_url(text: str | None) -> str | None:
    if text is None:
        return None
    try:
        url = urlsplit(text)
        sound = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        sound = False
    if not sound or url.query or url.fragment or url.username:
        raise BadSetting(
            "--public-url takes an address such as https://cards.example.org or "
            f"https://example.org/cards, not {text!r}."
        )
    path = url.path.rstrip("/")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", path, re.ASCII):
        raise BadSetting(
            "The path in --public-url takes English letters, digits and - _ . ~ between single "
            f"slashes, with no dot after a slash, not {url.path!r}."
        )
    if not url.netloc.isascii():
        raise BadSetting(f"--public-url takes the xn-- spelling of {text!r}, as browsers send it.")
    if "_" in url.netloc:
        raise BadSetting(f"--public-url cannot hold an underscore, as {text!r} does.")
    return f"{url.scheme}://{url.netloc}{path}"


def _switch(name: str, text: str) -> bool:
    on, off = ("on", "1", "true", "yes"), ("off", "0", "false", "no")
    if text.lower() not in on + off:
        raise BadSetting(f"{name} takes on or off, not {text!r}.")
    return text.lower() in on
