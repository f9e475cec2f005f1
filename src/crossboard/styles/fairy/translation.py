"""A section as the tables of one style, or of two where the armies differ."""

from crossboard.notation import SIDES, Position
from crossboard.styles.fairy import endings, looks
from crossboard.styles.fairy.army import Army, Table
from crossboard.styles.fairy.sections import Section
from crossboard.styles.fairy.settings import Settings, refuse
from crossboard.styles.fairy.start import Start
from crossboard.styles.schema import SHARED_LETTER

_TRUE_BY_DEFAULT = "may_check", "drop_may_check", "drop_may_mate", "may_attack", "en_passant"


def table_of(section: Section) -> Table:
    """As a style file would be read."""
    settings = Settings(section)
    start = Start(settings)
    first, second = armies = Army(settings, start, 0), Army(settings, start, 1)
    if settings["capturesToHand"]:
        for own, other in armies, armies[::-1]:
            own.add(
                key for key in map(other.held_as, list(other.kinds)) if other.kinds[key] != "king"
            )
    rules = [_tidy(_rules(first, second)), _tidy(_rules(second, first))]
    table = {
        "name": section.name,
        "letter": SHARED_LETTER,
        "about": "From a variants.ini.",
        "sides": ["white", "black"],
        "fen": "chess" if settings["countingRule"] == "none" else "makruk",
        "board": [first.width, first.height],
        "prefixes": "lost-on-move",
    }
    starts = _starts(start, first.marks | second.marks)
    if rules[0] == rules[1] and starts[0].get("hand") == starts[1].get("hand"):
        if starts[0] != starts[1]:
            starts[0]["second_army"] = starts[1]["army"]
        return table | starts[0] | rules[0]
    white = {"name": f"{section.name}-white"}
    return table | {"first": white | starts[0] | rules[0], "second": starts[1] | rules[1]}


def _starts(start: Start, marks: dict[tuple[int, int], str]) -> list[Table]:
    """Each side's `army`, unless they share a rank or one has no piece on the board."""
    ranks = start.marked(marks)
    hands = [{p: n for p, n in start.hand.items() if p.side == side} for side in SIDES]
    board, held, _ = str(Position([ranks], (hands[0], hands[1]), ("A", "A"), "first")).split()
    lines = board.split("/")[::-1]
    depths = [
        max((n for n, rank in enumerate(own, 1) for p in rank if p and p.side == side), default=0)
        for side, own in zip(SIDES, (ranks, ranks[::-1]), strict=True)
    ]
    if sum(depths) > len(ranks) or not all(depths):
        return [{"start": f"{board} {held}".removesuffix(" /")}] * 2
    return [
        {"army": [line.upper() for line in own[:depth]]} | ({"hand": hand.upper()} if hand else {})
        for own, depth, hand in zip((lines, lines[::-1]), depths, held.split("/"), strict=True)
    ]


def _rules(army: Army, enemy: Army) -> Table:
    pieces = {key: army.piece(key, enemy) for key in sorted(army.kinds)}
    royals, rule = endings.royals(army)
    for key in royals:
        pieces[key]["royal"] = True
    has_kings = "king" in army.kinds.values(), "king" in enemy.kinds.values()
    for key in army.keys_of(["king"]) if army["flyingGeneral"] and has_kings[1] else ():
        pieces[key]["may_not_face"] = "files-and-ranks"
    plain = [key for key in pieces if len(key) == 1 and key not in royals]
    if army["capturesToHand"] and not plain:
        refuse("capturesToHand", "there is no piece that could be taken")
    pawns = army.keys_of(["pawn", "shogiPawn", "soldier"])
    return {
        "art": looks.add_glyphs(army, pieces),
        "royals": rule,
        **_castling(army, pieces),
        "promotion": _promotion(army, pieces),
        "captures": {
            "compulsory": army["mustCapture"],
            "explode": army["blastOnCapture"],
            "change_side": army["capturesToHand"],
            "foreign_becomes": army["capturesToHand"] and min(plain, key=lambda k: k not in pawns),
        },
        "actions": {
            "drop": army["pieceDrops"] and army.plays_from_hand,
            "must_drop": army["mustDrop"] and army["pieceDrops"] and army.plays_from_hand,
            "drop_promoted": army["dropPromoted"],
            "gate": _first_rights(army, pieces, plain),
            "pass": army["pass"],
            "may_check": army["checking"] or not has_kings[1],
            "drop_may_check": army["dropChecks"] or not has_kings[1],
        },
        "endings": endings.table(army, enemy),
        "zones": army.zones,
        "pieces": pieces,
    }


def _tidy(table: Table) -> Table:
    """Without the keys that are at their defaults."""
    tidied = {}
    for key, value in table.items():
        kept = _tidy(value) if isinstance(value, dict) else value
        if key in _TRUE_BY_DEFAULT:
            is_default = value
        else:
            is_default = kept is False or kept in (None, {}) or (kept == [] and key != "squares")
        if not is_default:
            tidied[key] = kept
    return tidied


def _promotion(army: Army, pieces: dict[str, Table]) -> Table:
    """The first piece's way to promote is the style's, and the others say how theirs differs."""
    ways = [rule for rule in pieces.values() if "promotion" in rule]
    if not ways:
        return {}
    usual = {key: all(rule["promotion"][key] for rule in ways) for key in ways[0]["promotion"]}
    for rule in ways:
        rule["promotion"] = {key: own for key, own in rule["promotion"].items() if own > usual[key]}
    forms = {form for rule in ways for form in rule["promotes_to"]}
    limits = {form: army["promotionLimit"].get(army.kinds[form]) or None for form in sorted(forms)}
    for form in filter(limits.get, limits):
        alike = army.keys_of([army.kinds[form]])
        if len(alike) > 1 and all(len(key) > 1 for key in alike):
            refuse("promotionLimit", f"{' and '.join(alike)} cannot be counted together")
    if army["sittuyinPromotion"]:
        usual = {"own_turn": True, "last_anywhere": True, "may_attack": False}
    zone = army.zone("promotion-zone", army.region("promotionRegion"))
    return {"zone": zone, "limits": limits, "en_passant": not _may_pass_in_zone(army), **usual}


def _may_pass_in_zone(army: Army) -> bool:
    """Fairy-Stockfish never promotes a piece as it takes en passant, which matters only then."""
    passed = army.settings["doubleStepRegionWhite" if army.side else "doubleStepRegionBlack"]
    step, zone = 1 if army.side else -1, army.region("promotionRegion")
    return army["doubleStep"] and (passed is None or any((f, r + step) in zone for f, r in passed))


def _castling(army: Army, pieces: dict[str, Table]) -> Table:
    """A side castles only if its start has the right."""
    letters, rank = army.settings.letters, army.rank(army["castlingRank"])
    home = [army.start.letter_at(army.side, file, rank) for file in range(army.width)]
    king = letters.get(army["castlingKingPiece"], "?")
    partners = {letters.get(kind) for kind in army["castlingRookPieces"]} - {king}
    rooks = [file for file, letter in enumerate(home) if letter in partners]
    file = home.index(king) if home.count(king) == 1 else army["castlingKingFile"] - 1
    if not army["castling"] or home[file : file + 1] != [king]:
        return {}
    flags = {flag.upper() for flag in army.start.rights if flag.islower() == army.side}
    right = [each for each in rooks if file < each < army["castlingRookKingsideFile"]]
    left = [each for each in rooks if file > each >= army["castlingRookQueensideFile"] - 1]
    chosen = [each for each in rooks if chr(ord("A") + each) in flags and not army["gating"]]
    chosen += (right[-1:] if "K" in flags else []) + (left[:1] if "Q" in flags else [])
    if not chosen:
        return {}
    files = army["castlingQueensideFile"] - 1, army["castlingKingsideFile"] - 1
    if not 0 <= files[0] < files[1] < army.width:
        refuse(
            "castlingKingsideFile", "the king must land on the board, left of it on the other wing"
        )
    for each in chosen:
        marks = [mark for mark in "+-" if mark + home[each] not in pieces]
        if not marks:
            refuse("castlingRookPieces", f"{home[each]} has too many promoted forms to castle too")
        army.marks[each, rank], pieces[home[each]]["castles"] = marks[0], True
    if f"+{king}" not in pieces:
        army.marks[file, rank] = "+"
    royals = [key for key, rule in pieces.items() if rule.get("royal")]
    pieces[king]["castling_king"] = royals != [king]
    distances = [
        (files[1] - file, at - file) if at > file else (file - files[0], file - at) for at in chosen
    ]
    if army["chess960"] or not all(1 < own < rook for own, rook in distances):
        way = "onto-rook"
    else:
        way = "two-files" if files == (file - 2, file + 2) else "to-file"
    return {"castling": way, "castling_files": [chr(ord("a") + each) for each in files]}


def _first_rights(army: Army, pieces: dict[str, Table], plain: list[str]) -> list[str]:
    """Mark the pieces that have a gate or Cambodian's first move, and say which may be gated."""
    is_cambodian = army["gating"] and army["cambodianMoves"]
    has_gates = army["gating"] and army["seirawanGating"] and army.plays_from_hand
    for key in army.keys_of(["king"]) if is_cambodian else ():
        pieces[key] |= {"first_move": "fsmN", "first_move_lost_to": army.keys_of(["rook"])}
    for key in army.keys_of(["fers"]) if is_cambodian else ():
        pieces[key]["first_move"] = len(key) == 1 and "fmD"
    for flag in army.start.rights if is_cambodian or has_gates else "":
        square = ord(flag.upper()) - ord("A"), army.rank(1)
        if flag.islower() == army.side and (letter := army.start.letter_at(army.side, *square)):
            if f"+{letter}" in pieces:
                refuse("gating", f"{letter} cannot both promote and keep a right from the start")
            army.marks[square] = "+"
    held = {piece.letter for piece in army.start.hand if piece.side == SIDES[army.side]}
    return [key for key in plain if has_gates and (key in held or army["capturesToHand"])]
