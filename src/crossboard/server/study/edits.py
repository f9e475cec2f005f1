"""The edits that the page may ask for. Each changes a game in place, or raises."""

import warnings
from typing import Annotated, Literal

from msgspec import Meta, Struct

from crossboard.analysis.annotation import annotate
from crossboard.analysis.judgement import Evaluation
from crossboard.api.game import Game
from crossboard.api.game_node import GameNode
from crossboard.errors import EditWarning
from crossboard.notation import Status
from crossboard.present import notes
from crossboard.record.commands import COMMAND
from crossboard.server.study.tree import Move, Steps, child_of, node_at, steps_to

MAX_COMMENT = 20_000
MAX_TAGS = 200

TagText = Annotated[str, Meta(max_length=2000)]


class Edit(Struct, frozen=True, tag_field="edit", forbid_unknown_fields=True):
    steps: Steps

    def apply(self, game: Game) -> Steps:
        """Gives the position to show afterwards."""
        raise NotImplementedError


class Play(Edit, frozen=True, tag="play"):
    moves: Annotated[list[Move], Meta(min_length=1, max_length=200)]

    def apply(self, game: Game) -> Steps:
        return steps_to(
            game, _reached(game, [*self.steps, *((move, 0) for move in self.moves)])._id
        )


class Promote(Edit, frozen=True, tag="promote"):
    """Move the variation that a position is in up by one, or make it the main line."""

    to: Literal["up", "main"]

    def apply(self, game: Game) -> Steps:
        node = shown = node_at(game, self.steps)
        while parent := node.parent:
            if parent.next() != node and self.to == "up":
                parent.promote(node)
                break
            parent.promote_to_main(node)
            node = parent
        return steps_to(game, shown._id)


class Delete(Edit, frozen=True, tag="delete"):
    """A move, and all that follows it."""

    def apply(self, game: Game) -> Steps:
        node = node_at(game, self.steps)
        if node.parent:
            node.parent.remove_variation(node)
        else:
            node.cut()
        return self.steps[:-1]


class Comment(Edit, frozen=True, tag="comment"):
    """The words alone: commands such as [%eval] stay as they are. If those are no longer what the
    typing began from, as after a change in another tab, both are kept."""

    text: Annotated[str, Meta(max_length=MAX_COMMENT)]
    was: str | None = None

    def apply(self, game: Game) -> Steps:
        node, text = _reached(game, self.steps), self.text.strip()
        now = "\n".join(notes.prose(game.game_tree.comments_after(node._id)))
        was = "\n".join(notes.prose([self.was or ""]))
        if self.was is not None and now.split() != was.split() and now not in text:
            text = f"{now}\n{text.removeprefix(was).strip() if now.startswith(was) else text}"
            warnings.warn(
                "the comment was changed in another tab, so it has both texts", EditWarning, 1
            )
        commands = [each for each in COMMAND.findall(node.comment) if each not in text]
        node.comment = " ".join([*commands, text]).strip()
        return steps_to(game, node._id)


class Glyphs(Edit, frozen=True, tag="glyphs"):
    glyphs: Annotated[list[int], Meta(max_length=20)]

    def apply(self, game: Game) -> Steps:
        node = _reached(game, self.steps)
        node.glyphs = self.glyphs
        return steps_to(game, node._id)


class Tags(Edit, frozen=True, tag="tags"):
    """None deletes a tag."""

    changes: Annotated[dict[TagText, TagText | None], Meta(max_length=MAX_TAGS)]

    def apply(self, game: Game) -> Steps:
        for name, value in self.changes.items():
            if value is None:
                game.tags.pop(name, None)
            else:
                game.tags[name] = value
        return self.steps


class Annotate(Edit, frozen=True):
    """As `crossboard analyse` does. The evaluations are the server's, so no request is one."""

    evaluations: list[Evaluation]

    def apply(self, game: Game) -> Steps:
        annotate(game, self.evaluations, "pcn")
        return self.steps


AnyEdit = Play | Promote | Delete | Comment | Glyphs | Tags


def _reached(game: Game, steps: Steps) -> GameNode:
    """The moves that the game lacks are added. The page may have only looked at some of them."""
    node = game.root()
    for ply, step in enumerate(steps):
        if following := child_of(game, node, step):
            node = following
            continue
        if step[1]:
            return node_at(game, steps)  # This raises, since the variation has gone.
        if ply and _has_result(game) and node.is_mainline() and not node.variations:
            node = _last_move_again(game, node)
        return node.add_line([move for move, _ in steps[ply:]])
    return node


def _has_result(game: Game) -> bool:
    return game.winner is not None or game.status not in (None, Status.IN_PROGRESS)


def _last_move_again(game: Game, end: GameNode) -> GameNode:
    """What is tried after a game has ended was not played in it, so it goes in a variation. That
    has to replace a move, so it starts with the last one again."""
    tree = game.game_tree
    parent, move = tree.parent(end._id), tree.action(end._id)
    twins = [each for each in tree.children(parent)[1:] if tree.action(each) == move]
    return end._at(twins[0] if twins else tree.add_action(parent, move))
