"""An opening tree as one game, whose main line has the commonest moves."""

from crossboard.archive.find.openings import Opening, Root
from crossboard.formats import building
from crossboard.record.annotations import Line, Node, set_main_line
from crossboard.record.model import Record


def game_of_tree(tree: Opening, root: Root) -> Record:
    """Each move's figures are its comment."""
    board = root.board()
    game = Record(root.feen, meta={"untimed": True}, sides=building.sides_of(board.setup))
    if root.move_number != 1:
        game.meta["move_number"] = root.move_number
    main = _line(tree.moves, 1)
    main.comments = [_figures(tree)]
    if any(node.action == "..." for _, node in main.walk()):
        game.meta["allow_pass"] = True
    set_main_line(game, main)
    return game


def _line(choices: list[Opening], ply: int) -> Line:
    line = Line(first_ply=ply)
    while choices:
        others = [_line([each], ply + len(line)) for each in choices[1:]]
        line.nodes.append(Node(str(choices[0].move), 0.0, [_figures(choices[0])], [], others))
        choices = choices[0].moves
    return line


def _figures(move: Opening) -> str:
    parts = [
        f"{move.games} game{'s' * (move.games != 1)}",
        f"+{move.first_wins} ={move.draws} -{move.second_wins}",
        move.score is not None and f"score {move.score:.0%}",
        move.rating is not None and f"rating {move.rating:.0f}",
        move.transposes and "transposes",
    ]
    return ", ".join(part for part in parts if part)
