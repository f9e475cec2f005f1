"""Games on a real server, played over its WebSocket."""

import threading

import pytest
from seats import Seat, friends, invitation, play, start
from serving import refusal

import crossboard as cb
from crossboard.server import limits
from crossboard.server.play.session import Session

FOOLS_MATE = "f2-f3 e7-e5 g2-g4 d8-h4"


def saved(served, seat):
    return cb.load(served.site.folder / f"{seat.id}.pcn")


def test_a_move_is_on_the_disk_when_it_is_confirmed(served):
    host, friend = friends(served, first="chess", second="shogi", fair=True, times=["3+2", "1m"])
    assert host.frames[0]["feen"] == cb.Board.start("chess", "shogi", fair=True).feen()
    assert (host.state["sides"], friend.state["sides"], friend.state["choices"]) == ([0], [1], None)
    for count, move in enumerate(["e2-e4", "c7-c6", "d2-d4"], 1):
        play(move, host, friend)
        assert [each for each, _ in saved(served, host).moves] == host.moves
        assert len(friend.moves) == count
    assert cb.check(saved(served, host), strict=True).valid
    assert [player["name"] for player in host.state["players"]] == ["White", "Guest"]


def test_only_the_side_to_move_moves_and_only_once(served):
    host, friend = friends(served)
    watcher = Seat(served.client(), host.id)
    assert friend.refused("move", move="e2-e4") == "wrong-side"
    assert host.refused("move", move="e2-e5") == "illegal-move"
    assert host.refused("move", move="nonsense") == "bad-action"
    assert watcher.refused("move", move="e2-e4") == "no-seat"
    assert watcher.refused("resign") == watcher.refused("cancel") == "no-seat"
    play("e2-e4 e7-e5", host, friend, watcher)
    assert host.refused("move", move="d2-d4", ply=0) == "stale"
    assert watcher.moves == ["e2-e4", "e7-e5"] and not watcher.state["choices"]


def test_an_invitation_seats_exactly_one_friend(served):
    host = start(served.owner, opponent="friend", side="second")
    join, link, other = f"/api/games/{host.id}/join", invitation(host), served.client()
    assert host.refused("resign") == "stale"
    assert served.guest.get(f"/game/{host.id}").is_success
    assert Seat(served.guest, host.id).state["isWaiting"]
    assert refusal(other.get(f"/api/games/{host.id}/invitation")) == (403, "no-seat")
    assert refusal(other.post(join, json={"invitation": host.id})) == (403, "no-seat")
    assert refusal(served.owner.post(join, json=link)) == (409, "seat-taken")
    assert served.guest.ask(join, link) == served.guest.ask(join, link)
    assert refusal(other.post(join, json=link)) == (409, "seat-taken")
    assert Seat(served.guest, host.id).state["sides"] == [0]
    assert Seat(other, host.id).state["sides"] == []


def test_no_secret_is_in_a_download_a_watchers_data_or_the_file(served):
    host, friend = friends(served)
    watcher = Seat(served.client(), host.id)
    play("e2-e4", host, friend, watcher)
    api, seating = f"/api/games/{host.id}", saved(served, host).meta["seating"]
    formats = [each["key"] for each in watcher.client.ask(f"{api}/formats") if not each["refusal"]]
    texts = [watcher.client.get(f"{api}/record?format={key}").text for key in formats]
    assert len(texts) > 2 and all("e4" in text for text in texts[:2])
    public = watcher.heard + "".join(texts)
    secrets = served.owner.token, served.guest.token, served.site.key, *invitation(host).values()
    assert not [each for each in secrets if each in public + cb.dumps(saved(served, host))]
    assert seating["host"] not in public and seating["friend"] not in public
    assert Seat(served.client(token=seating["host"]), host.id).state["sides"] == []


def test_a_game_is_offered_in_the_formats_that_can_hold_it(served):
    seat = start(served.guest, first="shogi", second="shogi")
    play("c3-c4", seat)
    api = f"/api/games/{seat.id}"
    names = {each["key"] for each in served.guest.ask(f"{api}/formats") if not each["refusal"]}
    assert {"pcn", "kif", "csa"} <= names and not names & {"dhtmlxq", "xqf"}
    for key, encoding in ("kifu", "utf-8"), ("kif", "cp932"):
        download = served.guest.get(f"{api}/record?format={key}").content.decode(encoding)
        assert cb.loads(download).moves[0][0] == "c3-c4"
    assert refusal(served.guest.get(f"{api}/record?format=dhtmlxq")) == (400, "conversion")
    assert refusal(served.guest.get("/api/games/.key/record")) == (404, "not-found")


def test_the_computer_answers_and_grants_a_take_back(served):
    seat = start(served.guest, opponent="computer", level=1, side="second", second="xiangqi")
    assert seat.until(ply=1)["players"][0]["name"] == "crossboard level 1"
    assert seat.refused("propose", what="takeback") == "stale"
    seat.send("move", move=seat.state["choices"]["moves"][0]["pan"])
    seat.until(ply=3)
    seat.send("propose", what="takeback")
    assert seat.until(ply=1)["choices"] and len(seat.moves) == 1


def test_thinking_holds_up_no_other_game_and_a_late_answer_is_dropped(served, monkeypatch):
    release, think = threading.Event(), Session._think
    monkeypatch.setattr(Session, "_think", lambda *given: release.wait(30) and think(*given))
    slow = start(served.owner, opponent="computer", level=1)
    play("e2-e4", slow)
    play(FOOLS_MATE, start(served.owner))
    slow.send("propose", what="takeback")
    slow.until(ply=0)
    play("d2-d4", slow)
    release.set()
    slow.until(ply=2)
    assert slow.moves[0] == "d2-d4" and cb.check(saved(served, slow)).plies == 2


def test_draws_are_offered_declined_and_accepted(served):
    host, friend = friends(served)
    assert friend.refused("accept", what="draw") == "stale"
    for answer in "decline", "accept":
        host.send("propose", what="draw")
        friend.until(offers=lambda offers: offers["draw"] == 0)
        assert host.refused("accept", what="draw") == "stale"
        friend.send(answer, what="draw")
        friend.until(offers=lambda offers: offers["draw"] is None)
    assert (friend.state["winner"], saved(served, host).status) == (None, "agreement")


def test_a_take_back_needs_the_friends_consent_and_lapses_with_a_move(served):
    host, friend = friends(served)
    play("e2-e4 e7-e5", host, friend)
    friend.send("propose", what="takeback")
    host.until(offers=lambda offers: offers["takeback"] == 1)
    play("g1-f3", host, friend)
    assert host.refused("accept", what="takeback") == "stale"
    friend.send("propose", what="takeback")
    host.until(offers=lambda offers: offers["takeback"] == 1)
    host.send("accept", what="takeback")
    assert friend.until(ply=1)["choices"] and friend.moves == ["e2-e4"]


def test_two_at_one_screen_need_no_offers(served):
    seat = start(served.guest)
    play("e2-e4 e7-e5", seat)
    seat.send("propose", what="takeback")
    seat.until(ply=1)
    seat.send("propose", what="draw")
    assert seat.until(result=bool)["result"].startswith("draw")


def test_a_repetition_is_claimed(served):
    seat = start(served.guest)
    assert seat.refused("claim") == "status"
    play("g1-f3 g8-f6 f3-g1 f6-g8 " * 2, seat)
    assert seat.state["choices"]["claim"]
    seat.send("claim")
    seat.until(result=bool)
    assert saved(served, seat).status == "repetition"


def test_an_entered_king_is_declared(served):
    position = "RRBBKGGGG/SS7/9/9/9/9/9/9/4k4 b 2S 1"
    seat = start(served.guest, first="shogi", second="shogi", position=position)
    choices = [{"rule": 24, "wins": False}, {"rule": 27, "wins": True}]
    assert seat.state["choices"]["declarations"] == choices
    seat.send("declare", rule=27)
    assert seat.until(result=bool)["winner"] == 0


def test_a_rematch_changes_sides_and_keeps_the_settings(served):
    host, friend = friends(served, times=["3+2", "5m 30s"])
    assert host.refused("propose", what="rematch") == "stale"
    play(FOOLS_MATE, host, friend)
    assert host.state["result"] == "Guest wins: White is checkmated"
    assert host.refused("resign") == "game-over"
    host.send("propose", what="rematch")
    friend.until(offers=lambda offers: offers["rematch"] == 0)
    friend.send("accept", what="rematch")
    again = Seat(served.guest, friend.until(rematch=bool)["rematch"])
    assert (again.state["sides"], again.state["players"][0]["name"]) == ([0], "Guest")
    assert again.state["clocks"] == [[180, 0, None], [300, 0, None]]
    assert friend.refused("propose", what="rematch") == "stale"
    assert [game["id"] for game in served.owner.ask("/api/games")] == [again.id]
    assert served.client().ask("/api/games") == []


def test_a_game_is_cancelled_only_before_it_has_begun(served):
    begun, fresh = start(served.owner), start(served.owner)
    play("e2-e4 e7-e5", begun)
    assert begun.refused("cancel") == "stale"
    assert fresh.refused("cancel") == "not-found"
    assert [path.stem for path in served.site.folder.glob("*.pcn")] == [begun.id]
    assert Seat(served.owner, fresh.id).first["error"]["code"] == "not-found"


def test_a_page_is_told_of_the_delay_each_period_and_the_flag(served):
    seat = start(served.guest, times=["0.003m delay 0.3 then 2x0.3s", ""])
    play("e2-e4 e7-e5", seat)
    notes = [seat.state["clockNotes"][0]]
    while not seat.state["result"]:
        notes.append(seat.receive()["state"]["clockNotes"][0])
    # A busy machine may pass over a reading, but none comes out of its order.
    order = ["delay", "", "byoyomi ×2", "byoyomi", ""]
    assert all(note in (order := order[order.index(note) :]) for note in notes)
    assert (seat.state["winner"], seat.state["clocks"][0][0]) == (1, 0)


def test_a_flag_falls_with_nobody_connected(served):
    seat = start(served.guest, times=["0.3s/move", "1m"])
    play("e2-e4 e7-e5", seat)
    seat.socket.close()
    for _ in range(600):
        if saved(served, seat).status == "time_limit":
            break
        threading.Event().wait(0.05)
    assert saved(served, seat).winner == "second"
    assert served.guest.ask("/api/games") == []


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"first": "nosuch"}, "unknown-style"),
        ({"first": "antichess", "second": "shogi"}, "bad-style"),
        ({"times": ["soon", ""]}, "syntax"),
        ({"times": ["0", ""]}, "illegal-setup"),
        ({"position": "7k/5QQ1/8/8/8/8/8/K7 b - - 0 1"}, "illegal-setup"),
        ({"level": 11}, "bad-request"),
        ({"name": "a\nb"}, "bad-request"),
        ({"engine": "/bin/true"}, "bad-request"),
        ({"opponent": "engine"}, "owner-only"),
        ({"position": "8" * limits.MESSAGE_BYTES}, "too-large"),
    ],
)
def test_bad_settings_are_refused(shared, settings, code):
    assert refusal(shared.guest.post("/api/games", json=settings))[1] == code
    assert not list(shared.site.folder.glob("*.pcn"))


def test_bad_messages_are_refused_and_the_game_goes_on(served):
    seat = start(served.guest)
    for text in "", "[]", '{"do": "fly"}', '{"do": "move", "ply": "0"}', b"\xff", "[" * 9000:
        seat.socket.send(text)
        assert seat.error() == "bad-request"
    assert seat.refused("move", move="x" * limits.MESSAGE_BYTES) == "too-large"
    seat.socket.send('{"do": "ping"}')
    assert seat.receive() == {}
    play("e2-e4", seat)


def test_the_limits_on_games_watchers_and_messages(served, monkeypatch):
    monkeypatch.setattr(limits, "GUESTS_GAMES", 1)
    monkeypatch.setattr(limits, "WATCHERS", 1)
    monkeypatch.setattr(limits, "PLIES", 1)
    seat = start(served.guest)
    assert refusal(served.guest.post("/api/games", json={})) == (503, "busy")
    Seat(served.client(), start(served.owner).id)
    assert Seat(served.client(), seat.id).first["error"]["code"] == "busy"
    play("e2-e4", seat)
    assert seat.refused("move", move="e7-e5") == "too-large"
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    assert Seat(served.guest, seat.id).refused("resign") == "too-fast"
    tabs = [Seat(served.guest, seat.id) for _ in range(limits.CONNECTIONS_TO_A_SEAT)]
    assert tabs[-1].first["error"]["code"] == "busy"
