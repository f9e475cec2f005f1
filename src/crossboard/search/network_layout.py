"""Which of a network's rows stand for each piece of a game."""

from crossboard.kernel import codes
from crossboard.rules.setup import Setup
from crossboard.search import units
from crossboard.search.network import Network, armies
from crossboard.search.piece_values import Kind


class Layout:
    """Each army has a table of rows for its view of the board: one that is always on, then a block
    for each of its own pieces, then one for each of the enemy's. `army` is by side, `names` by
    army, and `blocks` by the side that views and the piece."""

    def __init__(self, setup: Setup, kinds: list[Kind]) -> None:
        self.army = [armies(setup).index(style) for style in setup.styles]
        by_side = [sorted({name_of(k) for k in kinds if k.side == side}) for side in range(2)]
        self.names = [by_side[self.army.index(army)] for army in sorted(set(self.army))]
        self.block_size = units.PLACED + setup.width * setup.height
        self.table_size = 1 + self.block_size * sum(map(len, by_side))
        self.blocks = [0] * 2 * codes.PIECES
        for view in range(2):
            for kind in kinds:
                block = by_side[kind.side].index(name_of(kind))
                block += len(by_side[view]) * (kind.side != view)
                first = self.army[view] * self.table_size + 1 + block * self.block_size
                for piece in kind.spellings:
                    self.blocks[view * codes.PIECES + piece] = first
        self.mirrors = all(map(_is_symmetrical, kinds))

    def fits(self, network: Network) -> bool:
        """Compiled code checks no index, so this must hold."""
        count, width = len(self.names), network.width
        return (
            list(map(sorted, network.terms)) == self.names
            and len(network.rows) == count * self.table_size * width
            and list(map(len, network.outputs)) == [4 * width] * count
        )


def name_of(kind: Kind) -> str:
    return f"{kind.style.name} {kind.key}"


def _is_symmetrical(kind: Kind) -> bool:
    ways = {(each.step, each.reach, each.moves, each.captures) for each, _ in kind.rule.patterns()}
    return ways == {((-file, rank), *rest) for (file, rank), *rest in ways}
