"""The study page: its requests, and a move made on its board."""

from browser import centre, drag
from playwright.sync_api import expect

E4 = [["e2-e4", 0]]


class Page:
    """Makes the requests of the study page, about the game that it opened last."""

    def __init__(self, client):
        self.client, self.state = client, {}

    def post(self, path, **body):
        return self.client.post(f"/api/study/{path}".format(**self.state), json=body)

    def ask(self, path, **body):
        return self._kept(self.post(path, **body))

    def upload(self, text, name=""):
        return self.client.post("/api/study/upload", content=text, params={"name": name})

    def paste(self, text, name=""):
        return self._kept(self.upload(text, name))

    def comment(self, text):
        return self.ask("{id}/edit", edit="comment", steps=E4, text=text)

    def _kept(self, response):
        assert response.is_success, response.text
        answer = response.json()
        self.state = answer if "saving" in answer else self.state
        return answer


def first_comment(state):
    return state["game"]["frames"][1].get("comments")


CAN_BE_MOVED = """([clientX, clientY]) => {
  const board = document.querySelector(".board");
  board.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
  return board.matches(".pointing");
}"""


def play(tab, origin, target, name):
    """The legal moves come a moment after the position, and the piece points once they have."""
    tab.wait_for_function(CAN_BE_MOVED, arg=centre(tab, origin))
    drag(tab, origin, target)
    if name:
        expect(tab.locator(".move[aria-current] .name")).to_have_text(name)
