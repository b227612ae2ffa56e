"""The ways in which a page's script fails to take over."""

BROKEN_SCRIPTS = ["not loaded", "not parsed", "too old"]


def break_scripts(phones, page, fault):
    if fault == "not loaded":
        page.route("**/*.js", lambda route: route.abort())
    elif fault == "not parsed":
        page.route("**/*.js", lambda route: route.fulfill(body="?", content_type="text/javascript"))
        phones.expected_error = "SyntaxError"
    else:
        page.add_init_script("delete Promise.any")
