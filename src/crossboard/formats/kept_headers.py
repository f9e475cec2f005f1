"""The headers that a game was read with, and the fields of the record that they speak of.

They are kept in `meta`, in a table for each format. Fields are the truth: an edit of a table is
carried over to them, and a table that they have left behind is brought up to date.
"""

from typing import Any

from crossboard.errors import RecordError
from crossboard.formats import exporting
from crossboard.formats.pgn import clocks as pgn_clocks
from crossboard.formats.pgn import tags as pgn
from crossboard.formats.shogi import headers as shogi
from crossboard.notation import SIDES, Status
from crossboard.notation.side import Winner
from crossboard.record.dates import in_usual_form
from crossboard.record.model import Record, is_cut_short
from crossboard.referee.check import check

Table = dict[str, str]
Field = tuple[str, str]
"""Its owner, which is "meta", a side or "result", and its key."""

SHOGI = {dialect.key: dialect for dialect in (shogi.KIF, shogi.CSA)}

_WINNER, _STATUS = ("result", "winner"), ("result", "status")
_PERIODS = [(side, "periods") for side in SIDES]
_FACTS = [
    *(("meta", key) for key in pgn.FACTS),
    *((side, key) for side in SIDES for key in ("name", "elo")),
]
_CLAIMS = [*_PERIODS, _WINNER, _STATUS]
"""The fields that the moves can belie."""
_WINNERS_BY_STATUS: dict[Status | None, tuple[Winner, ...]] = {
    Status.RESIGNATION: SIDES,
    Status.ILLEGAL_MOVE: SIDES,
    Status.TIME_LIMIT: (*SIDES, "none"),
    Status.AGREEMENT: ("none",),
}


def kept(record: Record, key: str) -> Table | None:
    return pgn.kept_tags(record, key)


def up_to_date(record: Record, key: str) -> Table:
    """A copy of one table that agrees with the fields. PGN's has a tag for each that is set."""
    if key in SHOGI:
        return _shogi_table(record, SHOGI[key])
    styles = {str(record.player(side).get("style")).lower() for side in SIDES}
    tags = pgn.tags_of(record, "Red" if styles == {"xiangqi"} else "White")[0]
    pgn_clocks.state_periods(tags, record, in_own_form=False)
    if is_cut_short(record):  # Only its tags have its result.
        return tags
    winner = record.winner or (check(record).winner if record.status else None)
    if pgn.winner_of(tags.get("Result", "")) != winner:
        tags["Result"] = pgn.RESULTS[winner]
    pgn.state_ending(tags, record.status and Status.parse(record.status))
    return tags


def said_by(key: str, table: Table) -> dict[Field, Any]:
    """The value that a table gives each field, or None."""
    said = Record("", sides={side: {} for side in SIDES})
    if key in SHOGI:
        shogi.read(said.facts, said.sides, table, SHOGI[key])
        periods = list(shogi.time_control(table, SHOGI[key]).periods)
    else:
        pgn.fill_in(said.facts, said.sides, table)
        said.winner, said.status = pgn.winner_of(table.get("Result", "")), pgn.ending_of(table)[0]
        controls = map(pgn_clocks.parse_control, pgn_clocks.controls_of(table))
        periods = [control[0] if control else [] for control in controls]
    for side, own in zip(SIDES, periods, strict=True):
        said.sides[side]["periods"] = [dict(period) for period in own] or None
    return {field: _get(said, field) for field in _FACTS + _CLAIMS}


def differences(key: str, before: Table, after: Table) -> dict[Field, Any]:
    old, new = said_by(key, before), said_by(key, after)
    return {field: value for field, value in new.items() if value != old[field]}


def carry_over_edit(record: Record, key: str, before: Table) -> list[str]:
    """Give the fields what a program has just changed in a table, where it has not changed them
    too. Returns a phrase for each edit that the moves belie."""
    table, refused = kept(record, key), []
    if not table or table == before or not isinstance(record.sides, dict):
        return []
    before = {name: value for name, value in before.items() if type(name) is type(value) is str}
    old, facts = said_by(key, before), differences(key, before, table)
    # Neither a tag that is taken out nor a table from another game changes how this one went.
    claims = differences(key, before, before | table) if before else {}
    for fields, changes in (_FACTS, facts), (_CLAIMS, claims):
        wanted = {f: changes[f] for f in fields if f in changes and _get(record, f) == old[f]}
        try:
            change(record, wanted, key, table)
        except RecordError as error:
            refused.append(f"an edit of meta.{key}, since {error}")
    return refused


def change(record: Record, changes: dict[Field, Any], key: str, table: Table) -> None:
    """Set the fields that an edit of `table` asks for, and take from the tables what that makes
    untrue. If the moves belie it, raises and changes nothing."""
    if changes.keys().isdisjoint(_CLAIMS):
        _set_all(record, changes)
        return
    has_new_result = _WINNER in changes or _STATUS in changes
    if has_new_result:
        changes = changes | _agreed_result(record, changes)
    if any(changes.get(field) for field in _PERIODS) and record.game_tree.length:
        changes = changes | {("meta", "untimed"): not exporting.is_timed(record) or None}
    _set_if_true(record, changes)
    if has_new_result and key == pgn.KEY:
        table.pop("ResultText", None)
        for name in "Termination", pgn.DETAILS:
            if pgn.cause_of(table.get(name, "")) not in (None, record.status):
                del table[name]
    if not changes.keys().isdisjoint(_PERIODS):
        for other in {pgn.KEY, *SHOGI} - {key}:
            for name in shogi.clock_keys(SHOGI[other]) if other in SHOGI else pgn_clocks.TAGS:
                (kept(record, other) or {}).pop(name, None)


def _agreed_result(record: Record, changes: dict[Field, Any]) -> dict[Field, Any]:
    """A new winner takes with it a status that no longer fits."""
    winner, status = changes.get(_WINNER, record.winner), changes.get(_STATUS, record.status)
    if _STATUS not in changes and winner not in _WINNERS_BY_STATUS.get(status, ()):
        status = None
    elif winner and winner not in _WINNERS_BY_STATUS.get(status, (winner,)):
        raise RecordError(f"the result is {pgn.RESULTS[winner]}, which is no {status}", "status")
    return {_WINNER: winner, _STATUS: status, ("meta", "ending"): None}


def _set_if_true(record: Record, changes: dict[Field, Any]) -> None:
    was_valid = check(record).valid
    old = {field: _get(record, field) for field in changes}
    _set_all(record, changes)
    report = check(record)
    is_belied = any(changes.get(f) not in (None, getattr(report, f[1])) for f in (_WINNER, _STATUS))
    is_undone = old.get(_WINNER) and not record.winner and report.winner
    if was_valid and (report.errors or is_belied or is_undone):
        _set_all(record, old)
        if report.errors:
            raise RecordError(report.errors[0].message, report.errors[0].code, report.errors[0].ply)
        raise RecordError(report.reason or f"the game ends by {report.status}", "status")
    if was_valid and _WINNER in changes and report.reason and report.winner == record.winner:
        record.status = record.status or report.status


def _get(record: Record, field: Field) -> Any:
    owner, key = field
    if owner == "result":
        return getattr(record, key)
    return (record.facts if owner == "meta" else record.sides.get(owner, {})).get(key)


def _set_all(record: Record, values: dict[Field, Any]) -> None:
    for (owner, key), value in values.items():
        if owner == "result":
            setattr(record, key, value)
        elif value is None:
            (record.facts if owner == "meta" else record.sides.get(owner, {})).pop(key, None)
        else:
            (record.facts if owner == "meta" else record.sides.setdefault(owner, {}))[key] = value


def shogi_names(dialect: shogi.Dialect) -> dict[Field, tuple[str, ...]]:
    names: dict[Field, tuple[str, ...]] = {("meta", k): v for k, v in dialect.facts.items()}
    return names | {(side, "name"): each for side, each in dialect.players.items()}


def _shogi_table(record: Record, dialect: shogi.Dialect) -> Table:
    table = dict(kept(record, dialect.key) or {})
    said = said_by(dialect.key, table) if table else {}
    for field, names in shogi_names(dialect).items():
        present = [name for name in names if name in table]
        if present and (value := _get(record, field)) != said[field]:
            for name in present[bool(value) :]:
                del table[name]
            if value:
                is_date = field[1] == "started_at"
                table[present[0]] = _shogi_date(value) if is_date else value
    return table


def _shogi_date(iso: str) -> str:
    return in_usual_form(iso)[:19].replace("-", "/").replace("T", " ")
