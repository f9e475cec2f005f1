"""A page's side of a live game, with no browser."""

import json


class Seat:
    """It keeps the game as a page would, from what it is sent."""

    def __init__(self, client, game_id):
        self.client, self.id, self.frames, self.heard = client, game_id, [], ""
        self.socket = client.socket(f"/api/games/{game_id}/socket")
        self.state = {}
        self.first = self.receive()

    def receive(self):
        text = self.socket.recv(timeout=30)
        self.heard += text
        message = json.loads(text)
        if "state" in message:
            self.frames[message["kept"] :] = message["frames"]
            self.state = message["state"]
        return message

    def until(self, **wanted):
        """Reads on until the state has these values, or these functions of it are true."""
        while not all(
            value(self.state[key]) if callable(value) else self.state[key] == value
            for key, value in wanted.items()
        ):
            assert "error" not in (message := self.receive()), message
        return self.state

    def send(self, do, **fields):
        self.socket.send(json.dumps({"do": do, "ply": self.state["ply"]} | fields))

    def error(self):
        """The code of the next refusal."""
        while "error" not in (message := self.receive()):
            pass
        return message["error"]["code"]

    def refused(self, do, **fields):
        self.send(do, **fields)
        return self.error()

    @property
    def moves(self):
        return [frame["pan"] for frame in self.frames[1:]]


def start(client, **settings):
    return Seat(client, client.ask("/api/games", {"opponent": "same-screen"} | settings)["id"])


def invitation(seat):
    return seat.client.ask(f"/api/games/{seat.id}/invitation")


def friends(served, **settings):
    """The owner moves first, and a guest second."""
    host = start(served.owner, opponent="friend", **settings)
    served.guest.ask(f"/api/games/{host.id}/join", invitation(host) | {"name": "Guest"})
    friend = Seat(served.guest, host.id)
    host.until(present=[True, True])
    return host, friend


def play(moves, *seats):
    """Each move is made by the seat whose turn it is, and seen by all."""
    for move in moves.split():
        ply = seats[0].state["ply"]
        next(seat for seat in seats if seat.state["choices"]).send("move", move=move)
        for seat in seats:
            seat.until(ply=ply + 1)
