import asyncio
import os
import threading
from pathlib import Path

import pytest
from seats import start
from serving import refusal, serving
from websockets.exceptions import InvalidStatus

import crossboard as cb
from crossboard.archive.atomic import atomic_write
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


@pytest.mark.parametrize("public_url", [None, TUNNEL])
def test_only_the_key_makes_an_owner(tmp_path, public_url):
    with serving(tmp_path, public_url=public_url and public_url + "/") as served:
        guest = {"isOwner": False, "engine": None, "guestsUrl": public_url}
        assert served.guest.ask("/api/session") == guest
        assert served.client("0" * 32).ask("/api/session") == guest
        assert refusal(served.guest.post("/api/session")) == (405, "wrong-method")
        if public_url:
            headers = {"host": "games.example.org", "origin": TUNNEL}
            assert served.guest.get("/api/session", headers=headers).json() == guest
        assert served.owner.ask("/api/session") == guest | {"isOwner": True}


def open_to_others(root):
    paths = root, *root.rglob("*")
    return {path.relative_to(root).as_posix() for path in paths if path.stat().st_mode & 0o077}


def play_and_study(served):
    start(served.owner)
    for client in served.owner, served.guest:
        study = client.ask("/api/study/new", {"styles": ["chess", "chess"]})["id"]
        client.ask(f"/api/study/{study}/edit", {"edit": "play", "steps": [], "moves": ["e2-e4"]})


def test_other_users_can_read_nothing_that_is_saved(tmp_path):
    games = tmp_path / "games"
    with serving(games) as served:
        play_and_study(served)
    assert (len(list(games.rglob("*.pcn"))), open_to_others(games)) == (3, set())
    for path in games, *games.rglob("*"):
        path.chmod(0o755)
    with folder.claim(games):
        assert open_to_others(games) == set()


def test_the_users_own_files_in_the_folder_stay_as_they_are(tmp_path):
    (tmp_path / "studies").mkdir()
    cb.write(cb.loads("1. d4 *"), tmp_path / "studies" / "mine.pcn")
    for path in tmp_path, *tmp_path.rglob("*"):
        path.chmod(0o755)
    with serving(tmp_path) as served:
        assert refusal(served.owner.post("/api/study/mine/discard", json={})) == (404, "not-found")
        play_and_study(served)
    assert open_to_others(tmp_path) == {".", "studies", "studies/mine.pcn"}


def test_a_key_that_another_user_has_put_there_is_refused(tmp_path, monkeypatch):
    (tmp_path / ".key").write_text("0" * 32)
    monkeypatch.setattr(os, "geteuid", lambda: tmp_path.stat().st_uid + 1)
    with pytest.raises(CrossboardError, match="belongs to another user"), folder.claim(tmp_path):
        pass


def test_the_draft_of_a_private_file_is_private(tmp_path):
    tmp_path.chmod(0o700)
    (tmp_path / "a.pgn").touch(0o600)
    with atomic_write(tmp_path / "a.pgn"):
        assert (len(list(tmp_path.iterdir())), open_to_others(tmp_path)) == (2, set())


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
        answers = (served.guest.get("/api/session") for _ in range(100))
        assert refusal(next(each for each in answers if each.is_error)) == (429, "too-fast")
        assert served.owner.ask("/api/session")["isOwner"]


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
    manual = (Path(__file__).parents[2] / "docs" / "server.md").read_text(encoding="utf-8")
    for name, owner, guests in zip(limits.OWNER._fields, limits.OWNER, limits.GUESTS, strict=True):
        unit = 1024 if name.endswith("bytes") else 1
        assert f"| {owner // unit:,} | {guests // unit:,} |" in manual, name
    for name, value in vars(limits).items():
        if name.isupper() and isinstance(value, int):
            assert f"| {value // (1024 if name.endswith('BYTES') else 1):,} |" in manual, name
