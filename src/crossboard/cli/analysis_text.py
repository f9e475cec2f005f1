"""What `analyse` prints: each game's faults, and a summary for each player."""

from collections.abc import Collection

from rich.table import Table

from crossboard.analysis.annotation import Mark, Player, Summary
from crossboard.analysis.judgement import FAULTS
from crossboard.api.game import Game
from crossboard.archive.checking import FEW_GAMES
from crossboard.cli.common import console, print_json
from crossboard.view.terminal import safe


class Printer:
    def __init__(self, as_json: bool) -> None:
        self._as_json, self._games = as_json, 0
        self._players: dict[str, Player] = {}

    def add(self, game: Game, summary: Summary) -> None:
        if self._as_json:
            print_json(_as_dict(game, summary))
            return
        self._games += 1
        players = [player for player in summary.players.values() if player.moves]
        for player in players:
            self._players.setdefault(player.name, Player(player.name)).add(player)
        if self._games > FEW_GAMES:
            return
        names = " v ".join(player.name for player in summary.players.values())
        title = f"{game.source}, game {game.index + 1}" + (f": {names}" if players else "")
        console().print(safe(title), style="bold")
        lines = [_mark_text(mark, summary) for mark in summary.marks]
        if unjudged := _unjudged(players):
            lines.append(unjudged)
        if not players:
            lines = [" ".join([str(summary.last), *summary.line])]
        lines = lines or ["no faults"]
        console().print(*(f"  {safe(line)}" for line in lines), "", sep="\n")

    def finish(self) -> None:
        if not self._players:
            return
        table = Table("Player", box=None, pad_edge=False)
        for title in "moves", *(fault.plural for fault in FAULTS), "average loss":
            table.add_column(title.capitalize(), justify="right")
        for player in self._players.values():
            figures = ("-" if each is None else str(each) for each in _figures(player).values())
            table.add_row(safe(player.name), str(player.moves), *figures)
        console().print(table, soft_wrap=False)
        if self._games > 1 and (unjudged := _unjudged(self._players.values())):
            console().print(f"In all, {unjudged}.")


def _unjudged(players: Collection[Player]) -> str:
    moves, judged = sum(each.moves for each in players), sum(each.judged for each in players)
    return (
        f"{moves - judged} of {moves} moves not judged, for want of a score"
        if judged < moves
        else ""
    )


def _figures(player: Player) -> dict[str, int | None]:
    """None for what is not known, where 0 would pass for perfect play."""
    is_known = player.judged or not player.moves
    counts = {fault.plural: player.faults[fault] if is_known else None for fault in FAULTS}
    return counts | {"average_loss": player.average_loss()}


def _mark_text(mark: Mark, summary: Summary) -> str:
    return (
        f"ply {mark.ply}, {summary.players[mark.side].name}: {mark.move}{mark.fault.sign} "
        f"({mark.before} to {mark.after}); {mark.best} was best"
    )


def _as_dict(game: Game, summary: Summary) -> dict[str, object]:
    players: dict[str, object] = {
        side: {"name": player.name, "moves": player.moves, "judged": player.judged}
        | _figures(player)
        for side, player in summary.players.items()
    }
    faults = [
        {"ply": mark.ply, "kind": mark.fault.name, "move": mark.move, "best": mark.best}
        for mark in summary.marks
    ]
    last = {"eval": summary.last.points, "mate": summary.last.mate, "line": summary.line}
    return {"source": game.source, "index": game.index, **players, "faults": faults, "last": last}
