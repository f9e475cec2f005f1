"""A real server on loopback, in a thread of the test's process, and clients for it."""

import secrets
import threading
from contextlib import ExitStack, closing, contextmanager

import httpx
from websockets.sync.client import connect

from crossboard.server import folder
from crossboard.server.address import LOOPBACK, Address, listen
from crossboard.server.running import Server
from crossboard.server.searches import Searches
from crossboard.server.site import Site


class Client(httpx.Client):
    """One browser's worth of secrets."""

    def __init__(self, port, key="", token=None):
        self.port, self.key, self.token = port, key, token or secrets.token_hex(16)
        self._sockets = ExitStack()
        headers = {"Crossboard-Token": self.token, "Crossboard-Key": key}
        url = f"http://{LOOPBACK}:{port}"
        # There is no TLS here, and loading the certificates would take longer than most tests.
        super().__init__(base_url=url, headers=headers, trust_env=False, verify=False, timeout=30)

    def ask(self, path, body=None):
        """The JSON of an answer that must not be a refusal."""
        response = self.get(path) if body is None else self.post(path, json=body)
        assert response.is_success, response.text
        return response.json()

    def socket(self, path, **options):
        offered = ["crossboard", f"token.{self.token}", f"key.{self.key}"]
        url = f"ws://{LOOPBACK}:{self.port}{path}"
        opened = connect(url, subprotocols=offered, proxy=None, max_queue=None, **options)
        return self._sockets.enter_context(opened)

    def __exit__(self, *error):
        self._sockets.close()
        super().__exit__(*error)


class Served:
    def __init__(self, site, warnings, stack):
        self.site, self.warnings, self._stack = site, warnings, stack
        self.port, self.url = site.address.port, site.address.own_url
        self.owner, self.guest = self.client(site.key), self.client()

    def client(self, key="", token=None):
        return self._stack.enter_context(Client(self.port, key, token))


@contextmanager
def serving(games, files=(), *, config=None, port=0, public_url=None):
    with ExitStack() as stack:
        listener = stack.enter_context(listen(LOOPBACK, port))
        address = Address(LOOPBACK, listener.getsockname()[1], public_url)
        key = stack.enter_context(folder.claim(games))
        searches, warnings = stack.enter_context(closing(Searches(config))), []
        site, ready = Site(address, key, games, files, searches, warnings.append), threading.Event()
        server = Server(site, ready.set)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        stack.callback(thread.join, 30)
        stack.callback(setattr, server, "should_exit", True)
        assert ready.wait(30)
        yield Served(site, warnings, stack)


def refusal(response):
    """Its status and its code."""
    error = response.json()["error"]
    assert error.keys() == {"code", "message"}
    return response.status_code, error["code"]
