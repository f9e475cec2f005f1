"""Scenes and replays for the tests, built without the rules."""

import re

from msgspec.structs import replace
from PIL import ImageChops, ImageFilter

from crossboard.view.scene import Army, ClockFace, Figure, Frame, Held, Player, Replay, Scene

STYLES = ("chess", "makruk", "shogi", "ogi", "xiangqi")

SHOGI_GLYPHS = dict(
    zip(
        ["K", "R", "B", "G", "S", "N", "L", "P", "I", "+R", "+B", "+S", "+N", "+L", "+P", "+I"],
        "玉飛角金銀桂香歩姫龍馬全圭杏と妃",
        strict=True,
    )
)
XIANGQI_GLYPHS = [
    dict(zip("GAEHRCP", row, strict=True)) for row in ("帥仕相傌俥炮兵", "將士象馬車砲卒")
]
CHESS_GLYPHS = dict(zip("KQRBNP", "♚♛♜♝♞♟", strict=True))
NAMES = {"K": "king", "Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "P": "pawn"}

# The board's height, and the first side's ranks from its own edge.
SETUPS = {
    "chess": (8, ["RNBQKBNR", "PPPPPPPP"]),
    "makruk": (8, ["RNSKMSNR", "", "PPPPPPPP"]),
    "shogi": (9, ["LNSGKGSNL", ".B.....R.", "PPPPPPPPP"]),
    "ogi": (8, ["LNSIKSNL", ".B....R.", "PPPPPPPP"]),
    "minishogi": (5, ["KGSBR", "P...."]),
    "xiangqi": (10, ["RHEAGAEHR", "", ".C.....C.", "P.P.P.P.P"]),
    "unknown": (8, ["ABCDWFGH", "PPPPPPPP"]),
}


def art_of(style):
    return {"ogi": "shogi", "minishogi": "shogi", "unknown": "token"}.get(style, style)


def figure(style, label, side):
    art, letter = art_of(style), label[-1]
    glyph = letter
    if art == "chess":
        glyph = CHESS_GLYPHS[letter]
    elif art == "shogi":
        glyph = "王" if side and label == "K" else SHOGI_GLYPHS[label]
    elif art == "xiangqi":
        glyph = XIANGQI_GLYPHS[side][letter]
    return Figure(art, glyph, label, NAMES.get(letter, letter), side, label.startswith("+"))


def held(style, label, side, count=1, droppable=True):
    return Held(figure(style, label, side), count, droppable)


def point(square):
    return ord(square[0]) - ord("a"), int(square[1:]) - 1


def start(first="chess", second=None, **changes):
    styles = (first, second or first)
    width = max(len(SETUPS[style][1][0]) for style in styles)
    height = max(SETUPS[style][0] for style in styles)
    pieces, armies = {}, []
    for side, style in enumerate(styles):
        for rank, row in enumerate(SETUPS[style][1]):
            for file, label in enumerate(row[::-1] if side and style != "chess" else row):
                if label != ".":
                    pieces[file, height - 1 - rank if side else rank] = figure(style, label, side)
        army = Army(style, art_of(style), drops=art_of(style) == "shogi")
        if style == "xiangqi":
            low = height - 3 if side else 0
            army = replace(army, palace=((3, low), (5, low + 2)), river=5)
        armies.append(army)
    scene = Scene(width, height, tuple(armies), pieces, ((), ()), 0, "")
    return with_feen(replace(scene, **changes))


def with_feen(scene):
    board = "/".join(
        "".join(
            token(piece) if (piece := scene.pieces.get((file, rank))) else "."
            for file in range(scene.width)
        )
        for rank in reversed(range(scene.height))
    )
    board = re.sub(r"\.+", lambda gap: str(len(gap[0])), board)
    hands = "/".join("".join(f"{h.count}{token(h.figure)}" for h in hand) for hand in scene.hands)
    return replace(scene, feen=f"{board} {hands} {'c/C' if scene.turn else 'C/c'}")


def token(figure):
    return figure.label.lower() if figure.side else figure.label


def moved(scene, pan, **changes):
    origin, target = map(point, pan.split("-"))
    pieces = dict(scene.pieces)
    pieces[target] = pieces.pop(origin)
    after = replace(
        scene, pieces=pieces, turn=1 - scene.turn, last_move=(origin, target), check=None
    )
    return with_feen(replace(after, **changes))


def extend(frames, parent, pan, scene=None, **fields):
    """Add a move after `frames[parent]`, and return the index of its frame."""
    before = frames[parent]
    number = f"{before.ply // 2 + 1}{'…' if before.ply % 2 else '.'}"
    fields = {"number": number, "move": pan, "pan": pan, **fields}
    frames.append(Frame(scene or moved(before.scene, pan), parent, before.ply + 1, **fields))
    return len(frames) - 1


def replay(frames, **changes):
    styles = [army.style for army in frames[0].scene.armies] if frames else ["chess", "chess"]
    players = (Player("First player", styles[0]), Player("Second player", styles[1]))
    figures = {token(each): each for frame in frames[:1] for each in frame.scene.pieces.values()}
    return replace(Replay("A test game", players, frames, "Unfinished", figures=figures), **changes)


def shuffle(plies):
    """Frames in which two knights go out and back."""
    moves = ["g1-f3", "g8-f6", "f3-g1", "f6-g8"]
    scenes = [start()]
    for pan in moves:
        scenes.append(moved(scenes[-1], pan))
    frames = [Frame(scenes[0])]
    for ply in range(plies):
        extend(frames, ply, moves[ply % 4], scenes[ply % 4 + 1])
    return frames


def annotated():
    """Chess against shogi, with clocks, hands, comments, nested variations and a fault."""

    def clocks(first, second, period=0):
        return ClockFace(first, 0), ClockFace(second, period, 1 if period else None)

    frames = [
        Frame(start("chess", "shogi"), clocks=clocks(180, 600), comments=["A friendly game."])
    ]
    extend(frames, 0, "e2-e4", move="e4", seconds=2, clocks=clocks(180, 600))
    extend(frames, 1, "g7-g6", move="３四歩", seconds=14, clocks=clocks(180, 586))
    extend(frames, 2, "f1-b5", move="Bb5", seconds=31.5, clocks=clocks(150.5, 586), glyphs="?!",
           comments=["The long diagonal is left open."])  # fmt: skip
    hands = ((), [held("shogi", "P", 1)])
    taken = moved(frames[3].scene, "h8-b2", hands=hands, check=point("e1"))
    extend(frames, 3, "h8-b2", taken, move="８八角", seconds=590, clocks=clocks(150.5, 30, 1))
    extend(frames, 4, "a1-a5", taken, move="Ra5", clocks=clocks(150.5, 30, 1),
           fault="the pawn on a2 is in the way")  # fmt: skip
    line = extend(frames, 2, "d2-d4", move="d4", variation=True, comments_before=["Safer is"])
    extend(frames, line, "b7-b6", move="８四歩", variation=True)
    extend(frames, line, "e7-e6", move="５四歩", variation=True, comments=["Also playable."])
    players = (
        Player("First player", "chess", 1850, ["3 min + 2 s"]),
        Player("Second player", "shogi", None, ["10 min", "30 s a move"]),
    )
    details = [("Event", "Test match"), ("Date", "2026-01-01")]
    return replay(frames, players=players, details=details, result="Not valid after 4 plies")


def unlikeness(one, other):
    """Blurred a little, since a GIF places its pieces only to a quarter of a pixel."""
    blurred = (image.convert("RGB").filter(ImageFilter.BoxBlur(1)) for image in (one, other))
    return ImageChops.difference(*blurred).convert("L")
