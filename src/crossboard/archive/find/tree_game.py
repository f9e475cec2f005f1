"""An opening tree as one game, whose main line has the commonest moves."""

from crossboard.archive.find.openings import Opening, Root
from crossboard.formats import building
from crossboard.kernel.tree import ROOT
from crossboard.record.model import Record


def game_of_tree(tree: Opening, root: Root) -> Record:
    """Each move's figures are its comment."""
    game = Record(root.feen, facts={"untimed": True}, sides=building.sides_of(root.board().setup))
    if root.move_number != 1:
        game.facts["move_number"] = root.move_number
    waiting = [(tree, ROOT)]
    for opening, node in waiting:
        game.game_tree.comments[node] = [_figures(opening)]
        for each in opening.moves:
            waiting.append((each, game.game_tree.add_action(node, str(each.move))))
            if str(each.move) == "...":
                game.facts["allow_pass"] = True
    return game


def _figures(move: Opening) -> str:
    parts = [
        "1 game" if move.games == 1 else f"{move.games} games",
        f"+{move.first_wins} ={move.draws} -{move.second_wins}",
        move.score is not None and f"score {move.score:.0%}",
        move.rating is not None and f"rating {move.rating:.0f}",
        move.transposes and "transposes",
    ]
    return ", ".join(part for part in parts if part)
