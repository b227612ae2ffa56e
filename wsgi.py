"""The app for a WSGI server, set up by SCOREKEEPER_* variables. See docs/hosting.md."""

from scorekeeper.app import create_app

app = create_app()
