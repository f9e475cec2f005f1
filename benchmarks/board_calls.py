"""Every public call of a board and of the values around it, sorted by the gap to a peer.

The positions are those of seeded random games, so no two calls in a row see the same one. In every
game a call is set beside python-chess's nearest one in chess. Run this file with words to time only
the calls that have them all in their names, and with --long for steadier figures.
"""

import pickle  # noqa: F401, since the timed statements use it
import random
import sys
import time
from collections.abc import Iterator, Sequence
from functools import cache
from types import SimpleNamespace

import chess
import chess.polyglot
import chess.svg
import cshogi
import rust_chess
from timing import Job, Row, micro, seconds_each

import crossboard as cb

NOTATIONS = {
    "chess": ("pan", "san", "uci"),
    "shogi": ("pan", "japanese", "usi"),
    "xiangqi": ("pan", "wxf", "chinese", "iccs"),
    "makruk": ("pan", "san", "uci"),
}
GAMES, PLIES, LONG_PLIES = 12, 100, 1000
BATCH_GAMES, BATCH_PLIES = 640, 500
STRIDE = 7  # Only so many boards are kept as a processor's cache holds, as in a program's loop.
MARKS = {
    ("chess: Board(fen)", "python-chess"): 10,
    ("shogi: Board(fen)", "cshogi"): 0.5,
    ("chess: attackers", "python-chess"): 2,
}

# A name, our call, and python-chess's. Each is a statement on a board `b` and a case `c`.
CALLS = (
    ("Board()", "cb.Board.start(c.style)", "chess.Board()"),
    ("root", "b.root()", "b.root()"),
    ("copy", "b.copy()", "b.copy()"),
    ("pickle", "pickle.loads(pickle.dumps(b))", "pickle.loads(pickle.dumps(b))"),
    ("==", "b == c.twin", "b == c.twin"),
    ("key", "b.key()", "chess.polyglot.zobrist_hash(b)"),
    ("fen", "b.fen()", "b.fen()"),
    ("feen", "b.feen()", "b.fen()"),
    ("repr", "repr(b)", "repr(b)"),
    ("str", "str(b)", "str(b)"),
    ("svg", "b.svg()", "chess.svg.board(b)"),
    ("board[square]", "b[c.square]", "b.piece_at(c.square)"),
    ("board[text]", "b[c.name]", "b.piece_at(chess.parse_square(c.name))"),
    ("piece_at", "b.piece_at(c.square)", "b.piece_at(c.square)"),
    ("piece_type_at", "b.piece_type_at(c.square)", "b.piece_type_at(c.square)"),
    ("actor", "b.actor(c.square)", "b.piece_at(c.square)"),
    ("pieces", "b.pieces()", "b.piece_map()"),
    ("pieces of a kind", "list(b.pieces('P', 'first'))", "list(b.pieces(chess.PAWN, True))"),
    ("royal_square", "b.royal_square('first')", "b.king(True)"),
    ("is_check", "b.is_check()", "b.is_check()"),
    ("checkers", "b.checkers()", "b.checkers()"),
    ("attackers", "b.attackers(c.target, c.side)", "b.attackers(c.side, c.target)"),
    (
        "is_attacked_by",
        "b.is_attacked_by(c.side, c.target)",
        "b.is_attacked_by(c.side, c.target)",
    ),
    ("attacks", "b.attacks(c.square)", "b.attacks(c.square)"),
    ("is_pinned", "b.is_pinned(c.square)", "b.is_pinned(c.side, c.square)"),
    ("pinners", "b.pinners(c.square)", "b.pin(c.side, c.square)"),
    ("outcome", "b.outcome()", "b.outcome()"),
    ("outcome with claims", "b.outcome(claim=True)", "b.outcome(claim_draw=True)"),
    ("legal_moves", "b.legal_moves()", "list(b.legal_moves)"),
    ("in legal_moves", "c.move in b.legal_moves()", "c.move in b.legal_moves"),
    ("text in legal_moves", "c.text in b.legal_moves()", "b.parse_san(c.text) in b.legal_moves"),
    (
        "moves_to",
        "b.moves_to(c.target, c.kind)",
        "list(b.generate_legal_moves(b.pieces_mask(c.kind, c.side), 1 << c.target))",
    ),
    ("is_legal", "b.is_legal(c.move)", "b.is_legal(c.move)"),
    ("is_legal of an illegal move", "b.is_legal(c.illegal)", "b.is_legal(c.illegal)"),
    ("is_capture", "b.is_capture(c.move)", "b.is_capture(c.move)"),
    ("is_castling", "b.is_castling(c.move)", "b.is_castling(c.move)"),
    ("is_en_passant", "b.is_en_passant(c.move)", "b.is_en_passant(c.move)"),
    ("gives_check", "b.gives_check(c.move)", "b.gives_check(c.move)"),
    ("push and pop", "b.push(c.move); b.pop()", "b.push(c.move); b.pop()"),
    (
        "push_null and pop",
        "b.is_check() or (b.push_null(), b.pop())",
        "b.is_check() or (b.push(chess.Move.null()), b.pop())",
    ),
    (
        "remove_piece_at and set_piece_at",
        "c.spare.set_piece_at(c.idle, c.spare.remove_piece_at(c.idle))",
        "c.spare.set_piece_at(c.idle, c.spare.remove_piece_at(c.idle))",
    ),
    ("moves", "b.moves", "list(b.move_stack)"),
    ("last_action", "b.last_action", "b.peek()"),
    ("turn and counters", "b.turn, b.ply, b.move_number", "b.turn, b.ply(), b.fullmove_number"),
    ("parse_square", "b.parse_square(c.name)", "chess.parse_square(c.name)"),
    ("name_square", "b.name_square(c.square)", "chess.square_name(c.square)"),
    ("Square.parse", "cb.Square.parse(c.name)", "chess.parse_square(c.name)"),
    ("str(Square)", "str(c.square)", "chess.square_name(c.square)"),
    ("Piece.parse", "cb.Piece.parse(c.symbol)", "chess.Piece.from_symbol(c.symbol)"),
    ("str(Piece)", "str(c.piece)", "str(c.piece)"),
    ("Piece.for_side", "c.piece.for_side('second')", "chess.Piece(c.kind, False)"),
    ("Action.parse", "cb.Action.parse(c.pan)", "chess.Move.from_uci(c.uci)"),
    ("str(Action)", "str(c.move)", "str(c.move)"),
    ("str(Move)", "str(c.played)", "str(c.move)"),
    ("hash(Action)", "hash(c.move)", "hash(c.move)"),
    ("Position.parse", "cb.Position.parse(c.feen)", "chess.Board(c.fen)"),
    ("str(Position)", "str(c.position)", "b.fen()"),
    ("Position.pieces", "dict(c.position.pieces())", "b.piece_map()"),
    ("hands", "b.hands", None),
    ("rule_of", "b.rule_of(c.piece)", None),
    ("perft(2)", "b.perft(2)", None),
    ("Encoder.planes", "c.encoder.planes(b)", None),
    ("Encoder.mask", "c.encoder.mask(b)", None),
    ("Encoder.number_of", "c.encoder.number_of(b, c.move)", None),
    ("Encoder.move_of", "c.encoder.move_of(b, c.number)", None),
)
# The same calls in the compiled peers, by game and name.
COMPILED_PEERS = {
    ("chess", "Board(fen)"): "rust_chess.Board(c.fen)",
    ("chess", "fen"): "b.get_fen()",
    ("shogi", "Board(fen)"): "cshogi.Board(c.fen)",
    ("shogi", "fen"): "b.sfen()",
    ("shogi", "copy"): "b.copy()",
    ("shogi", "key"): "b.zobrist_hash()",
    ("shogi", "legal_moves"): "list(b.legal_moves)",
    ("shogi", "is_legal"): "b.is_legal(c.move)",
    ("shogi", "push and pop"): "b.push(c.move); b.pop()",
    ("shogi", "parse_move of usi"): "b.move_from_usi(c.usi)",
    ("shogi", "name_move in usi"): "cshogi.move_to_usi(c.move)",
    ("shogi", "push of usi and pop"): "b.push_usi(c.usi); b.pop()",
}

Case = SimpleNamespace


@cache
def games(style: str, count: int, plies: int) -> list[list[cb.Action]]:
    rng, found = random.Random(style), []
    while len(found) < count:
        board = cb.Board.start(style)
        while board.ply <= plies and (moves := board.legal_moves()):
            board.push(rng.choice(moves))
        if board.ply > plies:
            found.append(board.moves)
    return found


def boards(style: str, count: int, plies: int) -> Iterator[tuple[cb.Board, cb.Action]]:
    """Each position after the first, with the move that follows."""
    for moves in games(style, count, plies):
        board = cb.Board.start(style)
        for move in moves:
            if board.ply:
                yield board, move
            board.push(move)


@cache
def texts(style: str) -> list[Case]:
    """There are more of these than any cache of setups holds."""
    return [
        Case(board=None, fen=board.fen(), feen=board.feen())
        for board, _ in boards(style, GAMES, PLIES)
    ]


@cache
def cases(style: str, is_long: bool) -> list[Case]:
    encoder, found = cb.Encoder(style), []
    size = (1, LONG_PLIES) if is_long else (GAMES, PLIES)
    for index, (board, move) in enumerate(boards(style, *size)):
        if index % STRIDE or (is_long and index < 0.9 * LONG_PLIES):
            continue
        square = move.origin or board.royal_square()
        names = {notation: board.name_move(move, notation) for notation in NOTATIONS[style]}
        case = Case(style=style, board=board.copy(), twin=board.copy(), move=move, **names)
        case.square, case.name, case.target = square, str(square), move.target
        case.piece, case.symbol, case.kind = board[square], str(board[square]), board[square]
        case.side, case.text, case.played = board.turn, board.name_move(move), cb.Move(move)
        case.illegal = cb.Action("move", move.target, square)
        case.fen, case.feen = board.fen(), board.feen()
        case.position = cb.Position.parse(case.feen)
        case.spare, case.idle = board.root(), cb.Square(0, 0)
        case.encoder, case.number = encoder, encoder.number_of(board, move)
        found.append(case)
    return found


@cache
def python_chess_cases(is_long: bool) -> list[Case]:
    found = []
    for ours in cases("chess", is_long):
        board, past = chess.Board(), ours.board.root()
        for action in ours.board.moves:
            board.push_uci(past.name_move(action, "uci"))
            past.push(action)
        case = Case(**vars(ours))
        case.board, case.twin, case.move = board, board.copy(), board.parse_uci(ours.uci)
        case.square, case.target, case.side = case.move.from_square, case.move.to_square, board.turn
        case.piece, case.kind = board.piece_at(case.square), board.piece_type_at(case.square)
        case.symbol, case.illegal = case.piece.symbol(), chess.Move(case.target, case.square)
        case.spare, case.idle = chess.Board(), chess.A1
        found.append(case)
    return found


@cache
def compiled_peer_cases(style: str) -> list[Case]:
    found = [Case(**vars(ours)) for ours in cases(style, False)]
    for case in found:
        case.board = (rust_chess if style == "chess" else cshogi).Board(case.fen)
        case.move = case.board.move_from_usi(case.usi) if style == "shogi" else None
    return found


def job(statement: str, chosen: Sequence[Case]) -> Job:
    """The statement is compiled into a loop, so that no call of ours is timed along with it."""
    scope = globals() | {"pairs": [(case.board, case) for case in chosen]}
    exec(f"def loop():\n    for b, c in pairs: {statement}", scope)
    return scope["loop"], len(chosen)


def calls_in(style: str) -> Iterator[tuple[str, str, str | None]]:
    yield "Board(fen)", "cb.Board(c.fen)", "chess.Board(c.fen)"
    yield "Board(feen)", "cb.Board(c.feen)", "chess.Board(c.fen)"
    yield from CALLS
    for name, ours, theirs in CALLS:
        if name in ("copy", "legal_moves", "outcome with claims", "push and pop"):
            yield f"{name} at ply {LONG_PLIES:,}", ours, theirs
    for notation in NOTATIONS[style]:
        # These give both squares, as UCI does. The others describe a move, as SAN does.
        like = "uci" if notation in ("pan", "uci", "usi", "iccs") else "san"
        yield (
            f"parse_move of {notation}",
            f"b.parse_move(c.{notation})",
            f"b.parse_{like}(c.{like})",
        )
        yield f"name_move in {notation}", f"b.name_move(c.move, {notation!r})", f"b.{like}(c.move)"
        yield (
            f"push of {notation} and pop",
            f"b.push(c.{notation}); b.pop()",
            f"b.push_{like}(c.{like}); b.pop()",
        )
    if style == "shogi":
        yield "declaration", "b.declaration()", None


def call_rows(style: str, words: Sequence[str], least_seconds: float) -> Iterator[Row]:
    for name, ours, theirs in calls_in(style):
        work, is_long = f"{style}: {name}", " at ply " in name
        if not all(word in work for word in words):
            continue
        sets_up = name in ("Board(fen)", "Board(feen)")
        jobs = {"ours": job(ours, texts(style) if sets_up else cases(style, is_long))}
        if theirs:
            chosen = texts("chess") if sets_up else python_chess_cases(is_long)
            jobs["python-chess"] = job(theirs, chosen)
        if other := COMPILED_PEERS.get((style, name)):
            chosen = texts(style) if sets_up else compiled_peer_cases(style)
            jobs["rust-chess" if style == "chess" else "cshogi"] = job(other, chosen)
        own, *others = seconds_each(list(jobs.values()), least_seconds)
        for peer, seconds in zip(list(jobs)[1:], others, strict=True):
            mark = MARKS.get((work, peer), 1 if peer == "python-chess" else None)
            yield Row(work, micro(own), f"{peer}, {micro(seconds)}", seconds / own, mark)
        if not others:
            yield Row(work, micro(own), "no peer", float("inf"))


def batch_seconds(style: str, count: int) -> float:
    """The mean time of a game's step, over enough plies that endings have their share."""
    began = time.process_time()
    for seed in range(BATCH_GAMES // count):
        batch = cb.BoardBatch(count, style, seed=seed)
        planes, masks = batch.reset()
        for _ in range(BATCH_PLIES):
            batch.step(batch.random_moves(), planes=planes, masks=masks)
    return (time.process_time() - began) / (BATCH_GAMES * BATCH_PLIES)


def batch_rows(style: str, words: Sequence[str]) -> Iterator[Row]:
    work = f"{style}: a game's step in a BoardBatch of {BATCH_GAMES}"
    if all(word in work for word in words):
        large, small = batch_seconds(style, BATCH_GAMES), batch_seconds(style, 64)
        yield Row(work, micro(large), f"one of 64, {micro(small)}", small / large)


def rows(words: Sequence[str] = (), least_seconds: float = 0.004) -> Iterator[Row]:
    found: list[Row] = []
    for style in NOTATIONS:
        found += *call_rows(style, words, least_seconds), *batch_rows(style, words)
    yield from sorted(found, key=lambda row: row.ratio)


if __name__ == "__main__":
    wanted = [word for word in sys.argv[1:] if word != "--long"]
    print("| Work | crossboard | Beside | Ratio | Mark |\n|---|---|---|---|---|")
    for line in rows(wanted, 0.1) if "--long" in sys.argv else rows(wanted):
        print(line)
