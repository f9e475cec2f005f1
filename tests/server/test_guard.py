import asyncio
import threading
from pathlib import Path

import pytest
from serving import refusal, serving
from websockets.exceptions import InvalidStatus

from crossboard.errors import CrossboardError
from crossboard.server import folder, limits
from crossboard.server.address import Address
from crossboard.server.searches import Searches
from crossboard.server.visitors import Visitor

TUNNEL = "https://games.example.org"


def test_a_page_has_a_strict_policy_and_no_cookie(served):
    response = served.guest.get("/")
    assert "default-src 'none'" in response.headers["content-security-policy"]
    assert "unsafe" not in response.headers["content-security-policy"]
    assert "set-cookie" not in response.headers
    assert served.site.key not in response.text


def test_only_listed_files_are_served(served):
    script = served.guest.get("/server/static/api.js")
    assert script.headers["content-type"].startswith("text/javascript")
    again = served.guest.get(script.url, headers={"if-none-match": script.headers["etag"]})
    assert again.status_code == 304
    for path in "/server/app.py", "/server/%2e%2e/errors.py", "/nowhere":
        assert refusal(served.owner.get(path)) == (404, "not-found")
    assert refusal(served.owner.put("/api/session")) == (405, "wrong-method")


def test_other_sites_are_refused(served):
    for host in "example.org", "localhost.example.org", "example.org@localhost", "[":
        assert refusal(served.owner.get("/", headers={"host": host})) == (403, "wrong-host")
    for origin in "http://example.org", "null", f"http://127.0.0.1:{served.port + 1}":
        response = served.owner.post("/api/session", headers={"origin": origin})
        assert refusal(response) == (403, "wrong-origin")
    with pytest.raises(InvalidStatus, match="403"):
        served.owner.socket("/api/games/0/socket", origin="http://example.org")


def test_a_server_on_a_network_answers_to_addresses_but_not_to_strange_names():
    address = Address("0.0.0.0", 8064)
    assert address.answers_to("192.0.2.7:8064") and address.answers_to("[::1]:8064")
    assert not address.answers_to("example.org:8064")
    assert not Address("127.0.0.1", 8064).answers_to("192.0.2.7:8064")
    assert (address.own_url, address.is_private) == ("http://localhost:8064", False)
    assert Address("::1", 1).own_url == "http://[::1]:1"
    with pytest.raises(CrossboardError, match="with no path"):
        Address("127.0.0.1", 1, f"{TUNNEL}/chess")


def test_whoever_types_the_address_of_a_private_server_gets_the_key(served):
    assert served.guest.ask("/api/session", {})["key"] == served.site.key
    for headers in {"x-forwarded-for": "192.0.2.7"}, {"host": "localhost:1"}:
        session = served.guest.post("/api/session", headers=headers).json()
        assert (session["key"], session["isOwner"]) == (None, False)


def test_behind_a_tunnel_only_the_key_makes_an_owner(tmp_path):
    with serving(tmp_path, public_url=TUNNEL + "/") as served:
        guest = {"key": None, "isOwner": False, "engine": None, "guestsUrl": TUNNEL}
        assert served.guest.ask("/api/session", {}) == guest
        assert served.client("0" * 32).ask("/api/session", {}) == guest
        headers = {"host": "games.example.org", "origin": TUNNEL}
        assert served.guest.post("/api/session", headers=headers).json() == guest
        assert served.owner.ask("/api/session", {})["isOwner"]


def test_the_key_outlives_a_server_and_a_second_server_is_refused(tmp_path):
    with folder.claim(tmp_path) as key:
        with pytest.raises(CrossboardError, match="another server"), folder.claim(tmp_path):
            pass
        assert (tmp_path / ".key").stat().st_mode & 0o077 == 0
    with folder.claim(tmp_path) as again:
        assert again == key
    (tmp_path / ".key").write_text("")
    with folder.claim(tmp_path) as mended:
        assert len(mended) == 32 and mended != key


def test_a_rate_allows_a_burst_and_then_its_pace():
    time = [0.0]
    rate = limits.Rate(10, lambda: time[0])
    assert sum(rate.allows() for _ in range(100)) == 10 * limits.BURST_SECONDS
    time[0] += 0.5
    assert sum(rate.allows() for _ in range(100)) == 5


def test_guests_who_ask_too_often_do_not_lock_the_owner_out(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "GUESTS", limits.GUESTS._replace(requests_a_second=1))
    with serving(tmp_path) as served:
        answers = (served.guest.post("/api/session") for _ in range(100))
        assert refusal(next(each for each in answers if each.is_error)) == (429, "too-fast")
        assert served.owner.ask("/api/session", {})["isOwner"]


def test_guests_cannot_use_up_the_owners_searches():
    async def scene():
        searches, release, guest = Searches(), threading.Event(), Visitor(False)
        room = limits.GUESTS.searches + limits.GUESTS.waiting_searches
        held = [asyncio.create_task(searches.run(guest, release.wait)) for _ in range(room)]
        await asyncio.sleep(0)
        with pytest.raises(CrossboardError) as caught:
            await searches.run(guest, int)
        assert caught.value.code == "busy"
        assert await searches.run(Visitor(True), lambda: 7) == 7
        release.set()
        assert await asyncio.gather(*held) == [True] * room

    asyncio.run(scene())


def test_the_manual_states_the_limits():
    manual = (Path(__file__).parents[2] / "docs" / "browser.md").read_text(encoding="utf-8")
    for name, owner, guests in zip(limits.OWNER._fields, limits.OWNER, limits.GUESTS, strict=True):
        unit = 1024 if name.endswith("bytes") else 1
        assert f"| {owner // unit:,} | {guests // unit:,} |" in manual, name
    for name, value in vars(limits).items():
        if name.isupper() and isinstance(value, int):
            assert f"| {value // (1024 if name.endswith('BYTES') else 1):,} |" in manual, name
