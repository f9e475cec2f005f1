"""Which of a side's pieces are royal in a section, and how its games end."""

from crossboard.styles.fairy.army import Army, Table
from crossboard.styles.fairy.settings import ANY, refuse

_COUNTS = {
    "makruk": (
        64,
        [("rook", 2, 8), ("rook", 1, 16), ("silver", 2, 22), ("knight", 2, 32), ("silver", 1, 44)],
    ),
    "asean": (None, [("rook", 1, 16), ("silver", 1, 44), ("knight", 1, 64)]),
}


def royals(army: Army) -> tuple[list[str], str | None]:
    """Their keys, and the style's `royals`, unless there is only ever one."""
    pseudo = army["extinctionPieceTypes"] if army["extinctionPseudoRoyal"] else []
    keys = army.keys_of(["king", *pseudo])
    kinds = {army.kinds[key] for key in keys}
    made = {
        form for key in army.kinds.keys() - keys for form in army.promotions(key) if form in keys
    }
    count, most = sum(map(army.count_of, kinds)), army["extinctionPieceCount"] + 1
    if army["blastOnCapture"] and ("king" in kinds or (pseudo and (count != 1 or made))):
        refuse("blastOnCapture", "with it a side may have one pseudo-royal piece, and no king")
    if army.count_of("king") > 1 or "king" in map(army.kinds.get, made):
        refuse("king", "a side has one at most")
    is_held = any(army.kinds.get(piece.letter) in pseudo for piece in army.start.hand)
    if ANY not in pseudo and not is_held:
        if count <= 1 and not made:
            return keys, None
        changes = any(map(army.promotions, keys))
        if len(kinds) == 1 and most == 1 and not changes:
            # A pawn's promotion answers a check in Fairy-Stockfish, and a piece's does not.
            answers = {form[0] != "+" for form in made}
            is_dropped = army["capturesToHand"] and any(
                len(key) == 1 for key in keys if key in army.forces or key in made
            )
            if answers <= {army["dupleCheck"]} and not is_dropped:
                return keys, "duple" if army["dupleCheck"] else "last"
        elif not changes and all(form[0] != "+" for form in made):
            room = army.width * army.height if made else max(map(army.count_of, kinds))
            if room <= most:
                return keys, "each"
    return refuse("extinctionPseudoRoyal", "crossboard has no rule for these royal pieces")


def table(army: Army, enemy: Army) -> Table:
    gives_checks = "king" in enemy.kinds.values()
    if army["materialCounting"] != "none" and army["stalemateValue"] == "draw":
        refuse("materialCounting", "points cannot decide a stalemate")
    if army["stalematePieceCount"] and army["stalemateValue"] != "win":
        refuse("stalematePieceCount", "it is only for a game in which stalemate wins")
    if army["bikjangRule"] and not army["pass"]:
        refuse("bikjangRule", "it needs pass = true")
    if army["pass"] != enemy["pass"]:
        refuse("pass", "both sides may pass, or neither")
    rules = {
        "stalemate": army["stalemateValue"],
        "stalemate_by_count": army["stalematePieceCount"],
        "repetition": _repetition(army),
        "perpetual_check": army["perpetualCheckIllegal"] and gives_checks,
        "perpetual_chase": army["chasingRule"] != "none",
        "back_and_forth": army["moveRepetitionIllegal"],
        "move_limit": {
            "claim": 2 * army["nMoveRule"] or None,
            "irreversible": _is_irreversible(army),
        },
        "counting": _counting(army),
        "checks": army["checkCounting"] and gives_checks and army.start.checks[army.side],
        "goal": _goal(army, enemy),
        "bikjang": army["bikjangRule"],
        "two_passes": army["pass"],
        "points": army["materialCounting"] != "none" and {"second_gets": 1.5},
        **_extinction(army),
    }
    has_lone_kings = army.settings.moves["king"] == "K" and gives_checks and army.count_of("king")
    is_drawn = rules["stalemate"] == "draw" and not (
        rules.get("losing_all") or rules.get("bare_king")
    )
    if is_drawn and not royals(army)[0]:
        refuse("stalemateValue", "a side that has lost every piece has lost, and cannot draw")
    return rules | {"insufficient": bool(has_lone_kings and is_drawn) and "bare-kings"}


def _repetition(army: Army) -> Table:
    """Fairy-Stockfish's result is for the side that is to move in the repeated position."""
    times, result = army["nFoldRule"], army["nFoldValue"]
    if times == 1:
        refuse("nFoldRule", "a position is repeated when it occurs twice or more")
    if not times or result == "draw":
        return {"claim": times or None}
    losers = ("first", "second") if army["nFoldValueAbsolute"] else ("other", "repeater")
    return {"automatic": times, "loser": losers[result == "win"]}


def _is_irreversible(army: Army) -> bool:
    """Whether any move but a chess pawn's could reset the limit, or fail to."""
    others = [key for key, kind in army.kinds.items() if kind != "pawn"]
    resets = army.keys_of(set(army["nMoveRuleTypes"]) - {"pawn"})
    return bool(army.plays_from_hand or resets or any(map(army.promotions, others)))


def _counting(army: Army) -> Table:
    rule = army["countingRule"]
    if rule == "none":
        return {}
    board, rows = _COUNTS["asean" if rule == "asean" else "makruk"]
    less = rule == "cambodian"
    return {
        "board": board and board - less,
        "pieces": [
            [army.keys_of([k])[0], n, limit - less] for k, n, limit in rows if army.keys_of([k])
        ],
        "from_zero": rule == "asean",
        "from_pieces": less and 3,
    }


def _goal(army: Army, enemy: Army) -> Table:
    region, keys = army.region("flagRegion"), army.keys_of([army["flagPiece"]])
    if not region or not keys:
        return {}
    is_race = army["flagPiece"] == enemy["flagPiece"] == "king" and enemy.region("flagRegion")
    if army["flagMove"] and (army["flagPieceSafe"] or army["mustCapture"] or not is_race):
        refuse("flagMove", "it is only for a plain race between two kings")
    if army["flagPieceSafe"] and (len(keys) > 1 or army.forces.count(keys[0]) != 1):
        refuse("flagPieceSafe", "it is only for a flag piece that a side has one of")
    return {
        "zone": army.zone("goal", region),
        "pieces": sorted(keys),
        "unattacked": army["flagPieceSafe"],
        "second_may_equal": army["flagMove"],
    }


def _extinction(army: Army) -> Table:
    kinds, left, result = (
        army[f"extinction{key}"] for key in ("PieceTypes", "PieceCount", "Value")
    )
    if result == "none" or not kinds or army["extinctionPseudoRoyal"]:
        return {}
    needed = army["extinctionOpponentPieceCount"]
    if (kinds, left, needed, result, army["extinctionClaim"]) == ([ANY], 1, 2, "loss", True):
        return {"bare_king": True}
    if needed or army["extinctionClaim"]:
        refuse(
            "extinctionOpponentPieceCount" if needed else "extinctionClaim",
            "it is only for baring the king",
        )
    keys = [] if kinds == [ANY] else [army.keys_of([kind]) for kind in kinds]
    if any(len(each) != 1 or army.forces.count(each[0]) <= left for each in keys):
        refuse("extinctionPieceTypes", "each must be in both armies, and have no promoted form")
    return {
        "losing_all": {"pieces": [each[0] for each in keys], "result": result, "but": left or None}
    }
