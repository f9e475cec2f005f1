"""The moves that the games of the open files make in one position."""

from msgspec import Struct

from crossboard.archive.find.openings import Opening, Played, Root, Tree
from crossboard.server.study.library.library import Library
from crossboard.server.study.library.searching import KeyQuery


class Openings(Struct):
    opening: Opening
    games: int
    """With those that end in the position."""
    is_reading: bool


def openings_at(library: Library, root: Root) -> Openings:
    """The index has no moves, but the key that follows a position tells which was made."""
    board, tree, moves = root.board(), Tree(root), dict[int | None, list[str]]()
    for action in board.legal_moves():
        board.push(action)
        moves[board.key()] = [str(action)]
        board.pop()
    keys, query = [board.key()], KeyQuery(board.key(), board.styles)
    for chunk in library.chunks:
        for visit, listed in query.find(chunk):
            game = listed.summary
            ratings = game.first_rating, game.second_rating
            tree.add(Played(root, keys, moves.get(visit.next_key, []), game.winner, ratings))
    return Openings(tree.opening(depth=1), tree.games + tree.ended, library.reading() is not None)
