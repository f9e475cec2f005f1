"""PAN, and the kernel's own quick reader of it."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import crossboard as cb
from crossboard.kernel import codes, moves, pan

SQUARE = r"[a-z]{1,2}[1-9][0-9]?[A-Z]?"
PIECE = r"[-+]?[A-Za-z]\^?'?"


@pytest.mark.parametrize(
    ("text", "kind", "origin", "target", "piece", "becomes"),
    [
        ("e2-e4", "move", "e2", "e4", None, None),
        ("d1+f3", "capture", "d1", "f3", None, None),
        ("e1~g1", "special", "e1", "g1", None, None),
        ("b7+a8=-Q", "capture", "b7", "a8", None, "-Q"),
        ("a1A-a1B", "move", "a1A", "a1B", None, None),
        ("+e5", "static-capture", None, "e5", None, None),
        ("P*e5", "drop", None, "e5", "P", None),
        ("+e*e5", "drop", None, "e5", "+e", None),
        ("*e5", "drop", None, "e5", None, None),
        ("S'*c3=+S'", "drop", None, "c3", "S'", "+S'"),
        ("L.b4", "drop-capture", None, "b4", "L", None),
        (".b4", "drop-capture", None, "b4", None, None),
        ("e4=+P", "transform", None, "e4", None, "+P"),
        ("...", "pass", None, None, None, None),
    ],
)
def test_each_form(text, kind, origin, target, piece, becomes):
    action = cb.Action.parse(text)
    parts = action.origin, action.target, action.piece, action.becomes
    assert action.kind == kind
    assert [part and str(part) for part in parts] == [origin, target, piece, becomes]
    assert str(action) == text


@pytest.mark.parametrize(
    "text",
    [
        *("", "e4", "e2e4", "e2-e2", "e2+e2", "e2~e2", "e2xe4", "E2-E4", "e2-e0", "e2-e4\n"),
        *("e2-e4=", "e2-e4=QQ", "+e5=Q", "-e5", "PP*e5", "P*", "..", "....", "e２-e4"),
    ],
)
def test_refusals(text):
    with pytest.raises(cb.NotationError, match="is not a PAN action") as caught:
        cb.Action.parse(text)
    assert caught.value.code == "bad-action"
    assert pan.encode(text) == moves.UNREADABLE


@given(st.from_regex(rf"(a1[-+~]b{SQUARE}|({PIECE})?[*.]{SQUARE})(={PIECE})?", fullmatch=True))
def test_any_action_is_printed_as_written(text):
    assert str(cb.Action.parse(text)) == text


OPERATORS = {
    "move": moves.STEP,
    "capture": moves.CAPTURE,
    "special": moves.CASTLE,
    "static-capture": moves.STRIKE,
    "drop": moves.DROP,
    "drop-capture": moves.DROP_CAPTURE,
    "transform": moves.TRANSFORM,
    "pass": moves.PASS,
}


def expected_code(text):
    try:
        action = cb.Action.parse(text)
    except cb.NotationError:
        return moves.UNREADABLE
    squares = [square for square in (action.origin, action.target) if square]
    if any(max(at.file, at.rank) > 15 or at.layer is not None for at in squares):
        return moves.UNREADABLE
    origin, target = (
        codes.cell(s.file, s.rank) if s else 0 for s in (action.origin, action.target)
    )
    piece, becomes = (codes.piece_code(p) if p else 0 for p in (action.piece, action.becomes))
    return moves.pack(OPERATORS[action.kind], origin or piece, target, becomes)


def test_the_kernel_reads_what_the_grammar_reads():
    squares = ["", "a1", "a10", "p16", "p17", "q1", "a0", "a20", "a100", "aa1", "a1A", "é1", "."]
    starts = [*squares, "P", "+a", "-p^'", "P'^", "+", "++P", "{", "@"]
    endings = ["", "=", "=Q", "=+p^'", "=QQ", "Q", "\n", "\0", "."]
    for parts in product(starts, ["", *"-+~*.=x"], squares, endings):
        text = "".join(parts)
        assert pan.encode(text) == expected_code(text), text
