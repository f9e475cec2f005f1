"""A stock Firefox, driven by WebDriver BiDi. Playwright can drive only a build of its own."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

import pytest
from websockets.sync.client import connect

PATIENCE_SECONDS = 120
# With no name resolved and no proxy, it can reach only the address that a test gives it.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "app.normandy.enabled": False,
    "app.shield.optoutstudies.enabled": False,
    "nimbus.rollouts.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    # These only spare the processor.
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtabpage.enabled": False,
    "fission.autostart": False,
}


class Tab:
    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self.errors = []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = self._ask("browsingContext.getTree")["contexts"][0]["context"]

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression):
        answer = self._ask(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def wait_for(self, selector):
        self.evaluate(f"""new Promise(found => {{
            setInterval(() => document.querySelector({selector!r}) && found(), 50);
        }})""")

    def drag(self, origin, target):
        start, end = (
            {"type": "pointerMove", "x": int(x), "y": int(y)} for x, y in (origin, target)
        )
        steps = [
            start,
            {"type": "pointerDown", "button": 0},
            end,
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._ask("input.performActions", context=self._context, actions=[mouse])

    def _ask(self, method, **params):
        asked = next(self._ids)
        self._socket.send(json.dumps({"id": asked, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE_SECONDS))).get("id") != asked:
            if (
                message["params"].get("type") == "javascript"
                and message["params"]["level"] == "error"
            ):
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


@contextmanager
def firefox_tab(profile):
    """An uncaught error in it fails the test."""
    executable = shutil.which("firefox-esr") or shutil.which("firefox")
    if executable is None:
        pytest.skip("one test runs in Firefox, and there is no firefox-esr or firefox on PATH")
    profile.mkdir()
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [executable, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    environment = os.environ | {"HOME": str(profile), "MOZ_CRASHREPORTER_DISABLE": "1"}
    log = profile / "stderr.txt"
    with (
        log.open("w") as stderr,
        subprocess.Popen(command, env=environment, stderr=stderr) as program,
    ):
        try:
            with connect(f"{_address(program, log)}/session", proxy=None) as socket:
                yield (tab := Tab(socket))
        finally:
            program.kill()
    assert not tab.errors, tab.errors


def _address(program, log):
    for _ in range(PATIENCE_SECONDS * 10):
        if found := re.search(r"BiDi listening on (\S+)\n", log.read_text()):
            return found[1]
        if program.poll() is not None:
            break
        time.sleep(0.1)
    pytest.fail(f"Firefox did not start to listen:\n{log.read_text()}")
