"""The client's side of each protocol, through a transport that has no process behind it."""

from collections import deque

import pytest

import crossboard as cb
from crossboard.api.match import running_clocks
from crossboard.engines.client import Client
from crossboard.search.opponent import Limit

VARIANTS = "option name UCI_Variant type combo default chess var chess var 3check var shogi"
SHUFFLES = "option name UCI_Chess960 type check default false"
MULTIPV = "option name MultiPV type spin default 1 min 1 max 2"
NODES = Limit(nodes=100)


class Mock:
    """An engine of one protocol. Silence takes no time."""

    def __init__(self, protocol, answer, *introduction, on_stop=()):
        self.replies = {
            protocol: ["a banner", "id name Mock 1", *introduction, f"{protocol}ok"],
            "isready": ["readyok"],
            "go": answer.split("\n"),
            "stop": on_stop,
        }
        self.heard, self.lines, self.starts, self.ends = [], deque(), 0, 0

    def open(self):
        self.starts += 1
        self.lines.clear()
        return self

    def send(self, line):
        self.heard.append(line)
        self.lines.extend(self.replies.get(line.split()[0], ()))

    def receive(self, seconds):
        self.last_wait = seconds
        line = self.lines.popleft() if self.lines else None
        if line is EOFError:
            raise EOFError
        return line

    def close(self, patience):
        self.ends += 1
        return "status 0"

    def client(self, **keywords):
        return Client(self.open, "mock", **keywords)


def after(style, moves=""):
    board = cb.Board.start(*style.split("/"))
    for move in moves.split():
        board.push(move)
    return board._base


def test_uci_from_greeting_to_quit():
    info = "info depth 3 seldepth 4 score cp -20 nodes 90 time 12 pv e7e5 g1f3 string pv a1a1"
    option = "option name Move Overhead type spin default 10 min 0 max 99"
    mock = Mock("uci", f"{info}\n\nbestmove e7e5 ponder g1f3", option)
    client = mock.client(protocol="uci", settings={"move overhead": "5"})
    choice = client.play(after("chess", "e4"), Limit(0.25, 100, 3), None, None)
    client.close()
    assert mock.heard == [
        *["uci", "setoption name Move Overhead value 5", "isready", "ucinewgame", "isready"],
        *["position startpos moves e2e4", "go movetime 250 depth 3 nodes 100", "quit"],
    ]
    moves = list(map(cb.Action.parse, ["e7-e5", "g1-f3"]))
    assert choice == cb.Choice(moves[0], cb.Variation(moves, -20, None, 3, 90, 0.012))
    assert (client.name, mock.starts, mock.ends) == ("Mock 1", 1, 1)


@pytest.mark.parametrize(
    ("protocol", "style", "moves", "answer", "told", "action"),
    [
        ("usi", "shogi", "7g7f 3c3d", "8h2b+", "startpos moves 7g7f 3c3d", "b2+h8=+B"),
        (
            "ucci",
            "xiangqi",
            "h2e2 h7e7 e2e6 d9e8",
            "b0c2",
            "fen rnbakabnr/9/1c2c4/p1p1C1p1p/9/9/P1P1P1P1P/1C7/9/RNBAKABNR b - - 0 2 moves d9e8",
            "b1-c3",
        ),
    ],
)
def test_the_protocol_is_found_and_spoken(protocol, style, moves, answer, told, action):
    mock = Mock(protocol, f"bestmove {answer}")
    choice = mock.client().play(after(style, moves), NODES, None, None)
    assert (mock.heard[-2:], str(choice.action)) == ([f"position {told}", "go nodes 100"], action)
    assert (mock.starts, mock.ends) == (1, 0)


@pytest.mark.parametrize(
    ("protocol", "control", "go"),
    [
        ("uci", "3+2", "wtime 172000 btime 180000 winc 2000 binc 2000"),
        ("uci", "40/5m", "wtime 290000 btime 300000 movestogo 40"),
        ("uci", "20s/move", "movetime 19600"),
        ("usi", "3+2", "btime 170000 wtime 178000 binc 2000 winc 2000"),
        ("usi", "12s+20", "btime 11000 wtime 6000 binc 11000 winc 6000"),
        ("usi", "1m 3x30s", "btime 50000 wtime 60000 byoyomi 30000"),
        ("usi", "1m delay 5", "btime 55000 wtime 60000 byoyomi 5000"),
        ("ucci", "3+2", "time 180000 increment 2000 opptime 172000 oppincrement 2000"),
        ("ucci", "40/5m", "time 300000 movestogo 40 opptime 290000 oppmovestogo 39"),
    ],
)
def test_clocks(protocol, control, go):
    match = cb.Match.start({"uci": "chess", "usi": "shogi"}.get(protocol, "xiangqi"), time=control)
    match.play(match.board.legal_moves()[0], 10)
    mock, clocks = (
        Mock(protocol, "bestmove resign", "option usemillisec type check"),
        running_clocks(match, 0),
    )
    assert mock.client().play(match.board._base, Limit(), clocks.second, clocks.first).resigns
    if "movetime" in go:  # the budget is the search's to tune
        assert 10_000 < int(mock.heard[-1].removeprefix("go movetime ")) < 20_000
    else:
        assert mock.heard[-1] == f"go {go}"


def test_ucci_counts_seconds_unless_the_engine_says_otherwise():
    for options, go in ([], "2"), (["option usemillisec type check default true"], "2500"):
        mock = Mock("ucci", "bestmove h2e2 draw", *options)
        mock.client().play(after("xiangqi"), Limit(2.5), None, None)
        assert mock.heard[-1] == f"go time {go} movestogo 1"
        assert ("setoption usemillisec true" in mock.heard) == bool(options)


@pytest.mark.parametrize(
    ("protocol", "style", "said", "points", "mate"),
    [
        ("uci", "chess", "score mate -3 pv e2e4", None, -3),
        ("uci", "chess", "score cp 5 pv e2e4\ninfo score cp 90 lowerbound pv e2e4", 5, None),
        ("uci", "chess", "score cp five nodes 1e9 pv e2e4 e2e4", None, None),
        ("usi", "shogi", "score mate 5 pv 7g7f", None, 3),
        ("usi", "shogi", "score mate -4 pv 7g7f", None, -2),
        ("usi", "shogi", "score mate + pv 7g7f rep_draw", None, 1),
        ("ucci", "xiangqi", "depth 6 score 4 pv b0c2", 12, None),
        ("uci", "chess", "depth 2 score cp 7\ninfo pv e2e4", 7, None),
        ("ucci", "xiangqi", "depth 0 score 900 pv b0c2", None, None),
        ("ucci", "xiangqi", "depth 6 score 9997 pv b0c2", None, 2),
    ],
)
def test_scores(protocol, style, said, points, mate):
    mock = Mock(protocol, f"info {said}\nbestmove {said.split('pv ')[1].split()[0]}")
    (best,) = mock.client().analyse(after(style), NODES, 1, ())
    assert (best.points, best.mate, len(best.moves)) == (points, mate, 1)


def test_several_lines_and_chosen_moves():
    lines = "info multipv 2 score cp 1 pv d2d4\ninfo multipv 1 score cp 2 pv e2e4\nbestmove e2e4"
    mock, only = Mock("uci", lines, MULTIPV), list(map(cb.Action.parse, ["e2-e4", "d2-d4"]))
    assert [each.moves[0] for each in mock.client().analyse(after("chess"), NODES, 5, only)] == only
    assert mock.heard[-3::2] == [
        "setoption name MultiPV value 2",
        "go nodes 100 searchmoves e2e4 d2d4",
    ]
    mock = Mock("ucci", "bestmove h2e2")
    mock.client().analyse(after("xiangqi"), NODES, 1, [cb.Action.parse("h3-e3")])
    command, *banned = mock.heard[-2].split()
    assert (command, len(banned), "h2e2" in banned) == ("banmoves", 43, False)


def test_an_engine_may_declare():
    choice = Mock("usi", "bestmove win").client().play(after("shogi"), NODES, None, None)
    assert choice == cb.Choice(None, declares=True)


@pytest.mark.parametrize(
    ("board", "told"),
    [
        (cb.Board.start("threecheck"), "setoption name UCI_Variant value 3check"),
        (cb.Board.chess960(0), "setoption name UCI_Chess960 value true"),
        (
            cb.Board("4k4/9/9/9/9/9/9/9/4K4 w 2Pg 8"),
            "position fen 4k4/9/9/9/9/9/9/9/4K4[PPg] b - - 0 4",
        ),
    ],
)
def test_the_game_is_told_in_fairy_stockfishs_words(board, told):
    mock = Mock("uci", "bestmove resign", VARIANTS, SHUFFLES)
    mock.client().play(board._base, NODES, None, None)
    assert told in mock.heard


def test_a_variant_that_the_user_names_is_kept():
    mock = Mock("uci", "bestmove e2e4", VARIANTS)
    mock.client(settings={"UCI_Variant": "mine"}).play(after("atomic"), NODES, None, None)
    told = [line for line in mock.heard if line.startswith("setoption")]
    assert told == ["setoption name UCI_Variant value mine"]


def test_a_board_of_another_size_is_not_sent():
    with pytest.raises(cb.EngineError, match="does not play chess on 4×4 squares"):
        Mock("uci", "").client().play(cb.Board("k3/4/4/1R1K / C/c")._base, NODES, None, None)


def test_pikafish_counts_ranks_from_0():
    mock = Mock("uci", "bestmove h9g7", "id name Pikafish 2025")
    choice = mock.client().play(after("xiangqi", "h3-e3"), NODES, None, None)
    assert (mock.heard[-2], str(choice.action)) == ("position startpos moves h2e2", "h10-g8")


def test_each_position_is_told_whatever_came_before():
    mock = Mock("uci", "bestmove resign")
    client = mock.client()
    for moves in "e2e4", "e2e4 e7e5", "d2d4 e7e5", "d2d4":
        client.play(after("chess", moves), NODES, None, None)
        assert mock.heard[-2] == f"position startpos moves {moves}"
    board = cb.Board(allow_pass=True)
    for move in "e4", "...", "d4":
        board.push(move)
    client.play(board._base, NODES, None, None)
    assert mock.heard[-2].endswith("4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 1 2 moves d2d4")


@pytest.mark.parametrize(
    ("style", "answer", "code", "words", "is_ended"),
    [
        ("chess", "bestmove e2e5", "illegal-move", "plays 'e2e5', which is not legal.*pawn", True),
        ("chess", "bestmove \x1b[2J", "illegal-move", r"plays '\\x1b\[2J'", True),
        ("chess", "bestmove (none)", "illegal-move", "finds no move", True),
        ("chess", "hmm", "timeout", "sent no bestmove .* last line was 'hmm'", True),
        ("shogi", "", "unsupported", "does not play shogi", False),
        ("chess/shogi", "", "unsupported", "does not play chess/shogi", False),
    ],
)
def test_failures(style, answer, code, words, is_ended):
    mock = Mock("uci", answer)
    client = mock.client()
    with pytest.raises(cb.EngineError, match=f"Mock 1 {words}") as raised:
        client.play(after(style), NODES, None, None)
    assert (raised.value.code, mock.ends) == (f"engine-{code}", is_ended)
    mock.replies["go"] = ["bestmove e2e4"]
    assert client.play(after("chess"), NODES, None, None).action
    assert mock.starts == 1 + is_ended


def test_an_engine_that_ignores_its_limit_is_stopped():
    mock = Mock("uci", "info depth 9 nodes 5000 score cp 1 pv d2d4", on_stop=["bestmove d2d4"])
    assert str(mock.client().play(after("chess"), NODES, None, None).action) == "d2-d4"


@pytest.mark.parametrize(
    ("protocol", "style", "moves"), [("uci", "chess", "d2d4 e2e4"), ("usi", "shogi", "7g7f 2g2f")]
)
def test_a_second_answer_is_not_taken_for_the_next(protocol, style, moves):
    late, next_one = moves.split()
    mock, board = Mock(protocol, "", on_stop=[f"bestmove {late}"] * 2), after(style)
    client = mock.client()
    first = client.play(board, NODES, None, None)
    mock.replies["go"] = [f"bestmove {next_one}"]
    assert client.play(board, NODES, None, None).action != first.action
    assert mock.heard.count("isready") == (1 if protocol == "usi" else 3)


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("MultiPB", "1", "no option 'MultiPB'; did you mean 'MultiPV'"),
        ("MultiPV", "3", "takes a whole number from 1 to 2, not '3'"),
        ("UCI_Chess960", "yes", "takes true or false"),
        ("Book", "a\nquit", "takes one line"),
    ],
)
def test_wrong_settings(name, value, words):
    mock = Mock("uci", "", MULTIPV, SHUFFLES, "option name Book type string default <empty>")
    with pytest.raises(cb.EngineError, match=words):
        mock.client(settings={name: value})
    assert mock.starts == mock.ends


# The greeting


def test_a_guess_sends_no_isready_before_the_options():
    mock = Mock("usi", "bestmove 7g7f", "option name EvalDir type string default eval")
    mock.client(settings={"EvalDir": "mine"}).play(after("shogi"), NODES, None, None)
    assert mock.heard[:-2] == [
        *["uci", "usi", "setoption name USI_Ponder value false"],
        *["setoption name EvalDir value mine", "isready", "usinewgame"],
    ]


def test_an_engine_may_end_at_a_wrong_first_word_or_answer_any():
    elephant_eye = Mock("ucci", "bestmove h2e2")
    elephant_eye.replies |= {"uci": [EOFError], "usi": [EOFError]}
    assert elephant_eye.client().play(after("xiangqi"), NODES, None, None).action
    assert elephant_eye.starts == 3
    gpsshogi = Mock("usi", "bestmove 7g7f")
    gpsshogi.replies["uci"] = gpsshogi.replies.pop("usi")
    assert gpsshogi.client().play(after("shogi"), NODES, None, None).action


@pytest.mark.parametrize(("at_usi", "starts"), [([], 1), (["usiok"], 1), ([EOFError], 2)])
def test_a_slow_engine_that_has_heard_the_next_greeting_is_still_spoken_to_in_uci(at_usi, starts):
    mock = Mock("uci", "bestmove e2e4")
    mock.replies["uci"].insert(0, None)  # a silence
    mock.replies["usi"] = at_usi
    send = mock.send

    def send_once_started(line):
        send(line)
        mock.replies["uci"] = [each for each in mock.replies["uci"] if each]

    mock.send = send_once_started
    assert mock.client().play(after("chess"), NODES, None, None).action
    greetings = [line for line in mock.heard if line in ("uci", "usi")]
    assert (greetings, mock.starts) == (["uci", "usi"] + ["uci"] * bool(at_usi), starts)


def test_the_reason_for_a_failure_to_start_is_the_one_that_was_given():
    mock = Mock("ucci", "")
    mock.replies = {"uci": [EOFError], "usi": [EOFError], "ucci": ["no BOOK.DAT", EOFError]}
    with pytest.raises(cb.EngineError, match=r"it had said 'no BOOK\.DAT'"):
        mock.client()


# USI's time


DELAY = "option name NetworkDelay2 type spin default 1120 min 0 max 10000"
MARGIN = "option name Byoyomi_Margin type spin default 500 min 0 max 10000"


@pytest.mark.parametrize(
    ("option", "settings", "go"),
    [
        ("", {}, "btime 0 wtime 0 byoyomi 1000"),
        (DELAY, {}, "movetime 1000"),
        (VARIANTS, {}, "movetime 1000"),
        (MARGIN, {}, "btime 0 wtime 0 byoyomi 1100"),
        (MARGIN, {"Byoyomi_Margin": "300"}, "btime 0 wtime 0 byoyomi 1300"),
    ],
)
def test_a_usi_engine_gets_all_of_its_seconds(option, settings, go):
    mock = Mock("usi", "bestmove 7g7f", *[option] * bool(option))
    mock.client(settings=settings).play(after("shogi"), Limit(1), None, None)
    assert mock.heard[-1] == f"go {go}"


@pytest.mark.parametrize(("settings", "delay"), [({}, 100), ({"networkdelay2": "900"}, 900)])
def test_no_time_is_kept_back_for_a_network_unless_the_user_asks(settings, delay):
    mock = Mock("usi", "", DELAY)
    mock.client(settings=settings)
    told = [line for line in mock.heard if "Delay" in line]
    assert told == [f"setoption name NetworkDelay2 value {delay}"]


@pytest.mark.parametrize("control", ["10s+1", "0+5", "1s+9", "3/10s+2", "2s 3x1s", "5s delay 2"])
def test_a_usi_engine_that_uses_all_that_it_is_told_is_not_flagged(control):
    match, mock = cb.Match.start("shogi", time=control), Mock("usi", "bestmove resign")
    client = mock.client()
    for _ in range(8):
        clocks, letter = running_clocks(match, 0), "bw"[match.turn == "second"]
        own, other = (clocks.first, clocks.second)[:: 1 if letter == "b" else -1]
        client.play(match.board._base, Limit(), own, other)
        words = mock.heard[-1].split()
        told = dict(zip(words[1::2], map(int, words[2::2]), strict=True))
        most = sum(told.get(key, 0) for key in (f"{letter}time", f"{letter}inc", "byoyomi"))
        assert told[f"{letter}time"] or "byoyomi" in told
        assert 0 < mock.last_wait < match.time_to_flag()  # it would be stopped before the flag
        assert match.play(match.board.legal_moves()[0], most / 1000)


# Options and scores


def test_usis_names_for_options():
    listed = [each.replace("UCI_", "USI_") for each in (VARIANTS + " var minishogi", MULTIPV)]
    listed[1] = listed[1].replace("MultiPV", "USI_MultiPV")
    mock = Mock("usi", "bestmove resign", *listed)
    mock.client(settings={"Hash": "8"}).analyse(after("minishogi"), NODES, 2, ())
    told = {line.removeprefix("setoption name ") for line in mock.heard}
    assert told > {"USI_Variant value minishogi", "USI_MultiPV value 2", "USI_Hash value 8"}
    assert mock.heard[mock.heard.index("usinewgame") - 1] == "isready"


@pytest.mark.parametrize(
    ("introduction", "points"),
    [
        ([], -300),
        (["id name Fairy-Stockfish 14"], -100),
        (["option UCI_Variant default xiangqi"], -100),
    ],
)
def test_a_horse_is_100_under_ucci_unless_the_engine_was_made_for_uci(introduction, points):
    mock = Mock("ucci", "info depth 5 score -100 pv h2e2\nbestmove h2e2", *introduction)
    assert mock.client().analyse(after("xiangqi"), NODES, 1, ())[0].points == points


def test_a_score_needs_no_line_and_an_analysis_no_move():
    mock = Mock("uci", "info depth 1 score cp 5\ninfo depth 2 score cp 9\nbestmove e2e4")
    (best,) = mock.client().analyse(after("chess"), NODES, 1, ())
    assert (str(best.moves[0]), best.points, best.depth) == ("e2-e4", 9, 2)
    assert Mock("ucci", "nobestmove").client().analyse(after("xiangqi"), NODES, 1, ()) == []


@pytest.mark.parametrize(
    ("settings", "told"), [({}, ["false", "true"]), ({"OwnBook": "true"}, ["true"])]
)
def test_the_book_is_for_play_and_not_for_analysis(settings, told):
    mock = Mock("ucci", "bestmove h2e2", "option usebook type check default true")
    client = mock.client(settings=settings)
    client.analyse(after("xiangqi"), NODES, 1, ())
    client.play(after("xiangqi"), NODES, None, None)
    assert [line.split()[2] for line in mock.heard if "usebook" in line] == told


@pytest.mark.parametrize("protocol", ["uci", "ucci"])
def test_sjaak_has_its_own_letters_and_ranks(protocol):
    mock = Mock(protocol, "bestmove b10c8", "id name Sjaak II", "option UCI_Variant var xiangqi")
    board = cb.Board("1nb1k4/9/9/9/9/9/9/9/9/3K2BN1 b")._base
    assert str(mock.client().play(board, NODES, None, None).action) == "b10-c8"
    assert mock.heard[-2].startswith("position fen 1he1k4/9/9/9/9/9/9/9/9/3K2EH1 b ")


def test_a_new_game_clears_what_ucinewgame_leaves():
    listed = "option name Clear Hash type button", "option name Threads type spin default 1"
    mock = Mock("uci", "bestmove e2e4", *listed)
    client = mock.client(settings={"Threads": "2"})
    client.play(after("chess"), NODES, None, None)
    mock.heard.clear()
    client.new_game()
    client.prepare(after("chess"))
    told = "setoption name Clear Hash", "setoption name Threads value 2", "ucinewgame", "isready"
    assert mock.heard == [*told]
