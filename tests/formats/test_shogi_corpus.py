"""The shogi formats against other people's files, and another program's readers."""

import random

import pytest

import crossboard as cb
from crossboard.formats import writing
from crossboard.formats.shogi import starts
from crossboard.record.lines import Line, Node

OWN_FORMATS = {".kif": "kif", ".jkf": "kif", ".ki2": "ki2", ".csa": "csa"}


def essence(game):
    moves = [
        (ply, node.action, node.seconds, node.comments, node.extra, len(node.variations))
        for ply, node in game.tree().walk()
    ]
    meta = {key: value for key, value in game.meta.items() if key not in ("annotations", "ending")}
    return game.setup, game.tree().comments, moves, meta, game.sides, game.status, game.winner


def test_every_real_game_goes_to_pcn_and_back(corpus):
    for path in sorted((corpus / "shogi").iterdir()):
        game = cb.load(path)
        written = writing.write(cb.loads(cb.dumps(game)), OWN_FORMATS[path.suffix[:4]])
        assert written.left_out == [], path.name
        assert essence(cb.loads(written.text)) == essence(game), path.name


def real_games(corpus, to):
    """Each with its text, and its legal moves in USI."""
    for path in sorted((corpus / "shogi").iterdir()):
        game = cb.load(path)
        words = writing.write(game, "usi").text.partition(" moves ")[2].split()
        yield game, writing.write(game, to).text, words[: cb.check(game).plies]


def start_of(sfen):
    return cb.loads(f"position sfen {sfen}").setup


@pytest.mark.parametrize("to", ["kif", "csa"])
def test_cshogi_reads_back_every_real_game(corpus, to):
    cshogi = pytest.importorskip("cshogi")
    from cshogi import CSA, KIF

    winners, count = {cshogi.BLACK_WIN: "first", cshogi.WHITE_WIN: "second"}, 0
    for game, text, moves in real_games(corpus, to):
        if to == "kif" and "の持駒" in text:  # it reads no diagram; rsshogi does, below
            continue
        parsed = KIF.Parser.parse_str(text) if to == "kif" else CSA.Parser.parse_str(text)[0]
        assert list(map(cshogi.move_to_usi, parsed.moves))[: len(moves)] == moves, game.source
        assert len(parsed.moves) <= len(game.moves), game.source
        assert start_of(parsed.sfen) == game.setup, game.source
        if game.meta.get("ending") != "%TSUMI":  # which we keep, and it takes no winner from
            assert winners.get(parsed.win) == game.winner, game.source
        count += 1
    assert count > 20


@pytest.mark.parametrize("to", ["kif", "csa"])
def test_rsshogi_reads_back_every_real_game(corpus, to):
    record = pytest.importorskip("rsshogi.record").Record
    for game, text, moves in real_games(corpus, to):
        text = text.replace("\n手数：", "\n#")  # it takes this kept header for a move
        parsed = record.from_kif_str(text) if to == "kif" else record.from_csa_str(text)
        assert [entry.move.to_usi() for entry in parsed.moves][: len(moves)] == moves, game.source
        assert start_of(parsed.init_position_sfen) == game.setup, game.source
        if game.winner:
            wins = parsed.result.is_black_win(), parsed.result.is_white_win()
            assert wins == (game.winner == "first", game.winner == "second"), game.source


def test_a_loss_that_only_the_server_s_comment_tells_of(corpus):
    game = cb.load(corpus / "shogi" / "uchifuzume.csa")
    assert (game.status, game.winner) == ("illegal_move", "first")


@pytest.mark.parametrize(
    "handicap", ["平手", "香落ち", "右香落ち", "飛香落ち", "五枚落ち", "左五枚落ち", "十枚落ち"]
)
def test_cshogi_reads_what_we_write(handicap):
    cshogi = pytest.importorskip("cshogi")
    from cshogi import CSA, KIF

    rng = random.Random(handicap)
    board = cb.Board(starts.handicap_layout(handicap).start(None).feen)
    game, main, expected = cb.Game(board.feen()), Line(), []
    while board.ply < 160 and not board.outcome():
        action, other = rng.choices(board.legal_moves(), k=2)
        main.nodes.append(Node(str(action), rng.randint(0, 99), ["a, b"] * rng.randint(0, 1)))
        main[-1].variations = [Line([Node(str(other))])] * (board.ply % 50 == 7)
        expected.append(board.name_move(action, "usi"))
        board.push(action)
    game.set_tree(main)
    kif = KIF.Parser.parse_str(writing.write(game, "kif").text)
    (csa,) = CSA.Parser.parse_str(writing.write(game, "csa").text)
    for parsed in kif, csa:
        assert [cshogi.move_to_usi(move) for move in parsed.moves] == expected
        assert parsed.sfen.split()[0] == game.setup.split()[0]
        assert parsed.times[: len(main)] == [node.seconds for node in main]
