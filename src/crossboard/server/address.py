"""Where the server listens, and the names that it answers to."""

import errno
import os
import socket
from functools import cached_property
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from crossboard.errors import CrossboardError, quote

LOOPBACK = "127.0.0.1"


class Address:
    def __init__(self, host: str, port: int, public_url: str | None = None) -> None:
        self.host, self.port = host.lower(), port
        self.public_url = public_url and _origin(public_url)

    @property
    def is_private(self) -> bool:
        """Whether, as far as the server has been told, only this machine can reach it."""
        return is_loopback(self.host) and not self.public_url

    @property
    def own_url(self) -> str:
        return self._url("localhost" if self.host == LOOPBACK or self._is_wildcard else self.host)

    @cached_property
    def guests_url(self) -> str | None:
        """What a link for another machine starts with."""
        if self.public_url or self.is_private:
            return self.public_url
        return self._url(_own_name() if self._is_wildcard else self.host)

    def answers_to(self, host_header: str) -> bool:
        """Another site can point a name of its own at this machine, but not a bare address."""
        name = host_name(host_header)
        if is_loopback(name) or (self.public_url and name == urlsplit(self.public_url).hostname):
            return True
        if is_loopback(self.host):
            return False
        machine = socket.gethostname().lower()
        return _ip(name) is not None or name in (self.host, machine, f"{machine}.local")

    def is_own_origin(self, origin: str, host_header: str) -> bool:
        return origin.lower() in (f"http://{host_header.lower()}", self.public_url)

    @property
    def _is_wildcard(self) -> bool:
        return (address := _ip(self.host)) is not None and address.is_unspecified

    def _url(self, name: str) -> str:
        return f"http://{f'[{name}]' if ':' in name else name}:{self.port}"


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        if not host:  # A socket would take that for every address.
            raise socket.gaierror
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:  # A name that cannot be encoded gives TypeError.
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number).lower() if number > 0 else "there is no such host"
        reason = f"cannot listen on {quote(host)}, port {port}: {cause}"
        if number == errno.EADDRINUSE:
            reason = f"port {port} is in use; stop what has it, or choose another with --port"
        raise CrossboardError(reason, "address") from None
    # Connections inherit this. Without it, an answer's body may wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def listen_on_ipv6_too(address: Address) -> socket.socket | None:
    """To a browser, localhost is ::1 first. Another user who listened there would be sent the
    owner's link, key and all. None if the link is not such, or the machine has no IPv6."""
    if ":" in address.host or urlsplit(address.own_url).hostname != "localhost":
        return None
    try:
        listen("::1", 0).close()
    except CrossboardError:
        return None
    return listen("::1", address.port)


def host_name(host_header: str) -> str:
    """Without the port. It is empty if the header is more than a name and a port."""
    try:
        parts = urlsplit(f"//{host_header}")
    except ValueError:
        return ""
    return parts.hostname or "" if parts.netloc == host_header and "@" not in host_header else ""


def is_loopback(name: str) -> bool:
    return name == "localhost" or ((address := _ip(name)) is not None and address.is_loopback)


def _ip(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


def _origin(url: str) -> str:
    """As a browser sends it: in lower case, and without the scheme's usual port."""
    scheme, _, host = url.lower().removesuffix("/").partition("://")
    if scheme not in ("http", "https") or not host_name(host):
        reason = f"a public URL is like https://games.example.org, with no path, not {quote(url)}"
        raise CrossboardError(reason, "address")
    return f"{scheme}://{host.removesuffix(':80' if scheme == 'http' else ':443')}"


def _own_name() -> str:
    """This machine's address on its network if it knows one, and else its name."""
    name = socket.gethostname()
    try:
        return next(each for each in socket.gethostbyname_ex(name)[2] if not is_loopback(each))
    except (OSError, StopIteration):
        return name
