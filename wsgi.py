"""The app for a WSGI server, set up by SCOREKEEPER_* variables. See docs/hosting.md."""

import sys

from scorekeeper.app import create_app
from scorekeeper.settings import BadSetting
from scorekeeper.store.file.files import DataError

# On any other exit status, gunicorn starts the worker again for ever.
WORKER_FAILED_TO_BOOT = 3

try:
    app = create_app()
except (BadSetting, DataError) as problem:
    print(problem, file=sys.stderr)
    sys.exit(WORKER_FAILED_TO_BOOT)
