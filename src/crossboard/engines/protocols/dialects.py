"""Where engines depart from their protocol's document, as their names and options show."""

from crossboard.engines import moves
from crossboard.engines.options import Options
from crossboard.engines.protocols.ucci import Ucci
from crossboard.engines.protocols.uci import Uci
from crossboard.engines.protocols.usi import Usi
from crossboard.movetext import iccs
from crossboard.rules.board import BaseBoard


class Pikafish(Uci):
    """It plays only xiangqi, and counts its ranks from 0."""

    game = "xiangqi"
    write_move = staticmethod(iccs.write)
    read_move = staticmethod(iccs.read)


class Sjaak(Uci):
    """It counts xiangqi's ranks from 1 in every protocol, and writes H and E for N and B."""

    write_move = staticmethod(moves.write)
    read_move = staticmethod(moves.read)

    def _fen(self, board: BaseBoard) -> str:
        placement, space, rest = super()._fen(board).partition(" ")
        if board.styles[0].fen == "xiangqi":
            placement = placement.translate(str.maketrans("NBnb", "HEhe"))
        return placement + space + rest


class SjaakUcci(Sjaak, Ucci):
    pass


def dialect_of(protocol_name: str, engine: str, options: Options) -> Uci:
    # Only an engine that was made for UCI has variants, and it keeps UCI's ways elsewhere.
    is_made_for_uci = bool(options.find("UCI_Variant")) or "Stockfish" in engine
    is_sjaak = engine.startswith("Sjaak")
    if protocol_name == "usi":
        usi = Usi()
        usi.has_movetime = is_made_for_uci or bool(options.find("NetworkDelay2"))  # YaneuraOu's
        return usi
    if protocol_name == "ucci":
        ucci = SjaakUcci() if is_sjaak else Ucci()
        ucci.counts_milliseconds = is_made_for_uci or bool(options.find("usemillisec"))
        ucci.counts_centipawns = is_made_for_uci
        return ucci
    if "pikafish" in engine.lower() and not options.find("UCI_Variant"):
        return Pikafish()
    return Sjaak() if is_sjaak else Uci()
