"""The manual's nginx and gunicorn, on a secure origin, and phones that have been there once."""

import shutil
import signal
import socket
from contextlib import ExitStack, contextmanager

from playwright.sync_api import expect

from tests.browser.phones import Phones, box, button, hit, press
from tests.clients import Club
from tests.server import ROOT, UNLIMITED, eventually
from tests.test_hosting import ON_THE_INTERNET, Nginx, Service

FIRST_WINS, SECOND_WINS = "2S 3S 4S | 8C 9C KC", "8H 9H KH | 2D 3D 4D"


def copy_project(folder):
    """One that `upgrade` can change."""
    project = folder / "project"
    for part in ("scorekeeper", "static", "templates"):
        shutil.copytree(ROOT / part, project / part)
    shutil.copy(ROOT / "wsgi.py", project)
    return project


def upgrade(project):
    """Changes a script and a style sheet, and gives the marks that `release_on` will find."""
    mark = f"r{len((project / 'static/css/base.css').read_bytes())}"
    additions = {
        "css/base.css": f":root {{ --release: {mark}; }}\n",
        "js/live/page.js": f'document.documentElement.dataset.mark = "{mark}";\n',
    }
    for name, text in additions.items():
        with (project / "static" / name).open("a") as file:
            file.write(text)
    return [mark, mark]


def release_on(page):
    """As the page's script and its style sheet each have it."""
    return page.evaluate(
        """() => [document.documentElement.dataset.mark ?? "",
            getComputedStyle(document.documentElement).getPropertyValue("--release").trim()]"""
    )


def phones_at(chromium, server, with_worker):
    """`localhost` counts as a secure origin, so it has the service worker with no nginx."""
    phones = Phones(chromium, server)
    if with_worker:
        phones.origin = f"http://localhost:{server.port}"
    return phones


class Hosted(ExitStack):
    """It serves a copy of the project."""

    def __init__(self, folder, chromium, path=""):
        super().__init__()
        self.project = copy_project(folder)
        self.app = Service(ON_THE_INTERNET, folder / "data")
        self.app.popen = {"cwd": self.project}
        self.app.env |= UNLIMITED
        self.nginx = Nginx(folder, self.app, path, "table.test")
        self.origin = f"https://table.test:{self.nginx.port}"
        self.app.env["SCOREKEEPER_PUBLIC_URL"] = self.origin + path
        self.enter_context(self.app)
        self.enter_context(self.nginx)
        self.phones = self.enter_context(Phones(chromium, self.nginx))
        self.phones.origin = self.origin

    def club(self):
        return Club(self.nginx)

    def visit(self, club, game, **options):
        page = self.phones.at(club, game, **options)
        wait_until_kept(page)
        return page

    @contextmanager
    def app_stopped(self):
        """nginx answers 502."""
        self.app.stop(signal.SIGTERM)
        try:
            yield
        finally:
            self.app.start()

    @contextmanager
    def out_of_reach(self):
        self.nginx.stop(signal.SIGTERM)
        try:
            yield
        finally:
            self.nginx.start()

    @contextmanager
    def hanging(self):
        """Connections are accepted, and never answered."""
        with self.out_of_reach(), socket.create_server(("127.0.0.1", self.nginx.port), backlog=512):
            yield


def wait_until_kept(page):
    eventually(lambda: page.evaluate("navigator.serviceWorker.controller?.state") == "activated")


def wait_until_settled(page):
    """Until no new worker is on its way in.

    A request during the takeover restarts the old worker, and the new one then waits until that
    is stopped as idle. Chromium stops none while a debugger is attached, so this does it.
    """
    script = """async () => {
        const { installing, waiting, active } = await navigator.serviceWorker.ready;
        return (installing ?? waiting ?? active).state;
    }"""
    debugger = page.context.new_cdp_session(page)
    debugger.send("ServiceWorker.enable")

    def is_settled():
        newest = page.evaluate(script)
        if newest == "installed":
            debugger.send("ServiceWorker.stopAllWorkers")
        return newest == "activated"

    eventually(is_settled, what="the new worker to take over")
    debugger.detach()


def kept_files(page):
    """The text of everything in the browser's caches, by its address."""
    return page.evaluate(
        """async () => {
            const found = {};
            for (const name of await caches.keys()) {
                const cache = await caches.open(name);
                for (const key of await cache.keys()) {
                    found[key.url] = (await (await cache.match(key))?.text()) ?? "";
                }
            }
            return found;
        }"""
    )


def open_anew(page):
    """Closes the tab, and opens the app's address in another."""
    context = page.context
    page.close()
    page = context.new_page()
    page.goto("/")
    return page


def fill_seats(page, *names):
    """Leaves only these on the lobby's list."""
    expect(box(page, 1)).to_be_visible()
    for seat in range(page.locator(".boxes .filled").count(), 0, -1):
        button(page, f"Empty seat {seat}").press("Enter")
    for seat, name in enumerate(names, 1):
        box(page, seat).fill(name)


def deal(page):
    press(page, "Start game")
    expect(button(page, "2 of spades")).to_be_visible()


def start_game(page, *names):
    press(page, "Start a game")
    fill_seats(page, *names)
    deal(page)


def follow(page, name):
    hit(page.get_by_role("link", name=name))


def games_of(club, count):
    """Once so many are finished: all the club's games, oldest first."""

    def listed():
        games = [club.reread(game) for game in club.ok("GET", "/games")["games"]]
        return sum(game["status"] == "finished" for game in games) >= count and games

    return eventually(listed, what=f"{count} finished games")[::-1]


def names_in(game):
    return [player["name"] for player in game["players"]]


def winner_of(game):
    return names_in(game)[game["winner"] - 1]
