"""PGN as it is pasted and mistyped: read where the meaning is plain, and never misread."""

import io

import pytest

import crossboard as cb
from crossboard.formats.pgn import glyphs, languages

SYMBOLS = [(symbol, glyph) for glyph, each in glyphs._SYMBOLS.items() for symbol in each.split()]
EVERY_PIECE = (
    "1. e4 e5 2. {N}f3 {N}c6 3. {B}c4 {B}c5 4. {Q}e2 {Q}e7 5. {R}g1 {R}b8 6. {K}d1 {K}f8 *"
)


def read(text):
    return list(cb.read(io.BytesIO(text.encode())))


def actions(game):
    return [action for action, _ in game.moves]


def messages(game):
    return " ".join(problem.message for problem in game.problems)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nf3!?", [5]),
        ("Nf3 ⩲", [14]),
        ("Nf3+=", [14]),
        ("Nf3+-", [18]),
        ("Nf3 -/+", [17]),
        ("Nf3!±", [1, 16]),
        ("Nf3N", [146]),
        ("Nf3 =/∞", [44]),
        ("Nf3 <=>", [132]),
        ("Nf3□", [7]),
    ],
)
def test_a_symbol_becomes_its_glyph(text, expected):
    game = cb.loads(f"1. e4 e5 2. {text} Nc6 *")
    assert (len(game.moves), game.tree()[2].glyphs, game.problems) == (4, expected, ())


@pytest.mark.parametrize(("symbol", "glyph"), SYMBOLS)
def test_every_symbol_is_read_apart_from_its_move(symbol, glyph):
    game = cb.loads(f"1. e4 e5 2. Nf3 {symbol} Nc6 3. Bb5 *")
    ply = 3 if glyph in glyphs.BEFORE_A_MOVE else 2
    assert (len(game.moves), game.tree()[ply].glyphs, game.problems) == (5, [glyph], ())


@pytest.mark.parametrize("letters", languages._LETTERS.values(), ids=languages._LETTERS)
def test_the_pieces_letters_of_other_languages(letters):
    own = dict(zip("KQRBN", (each.split("/")[0] for each in letters.split()), strict=True))
    game = cb.loads(EVERY_PIECE.format(**own))
    assert actions(game) == actions(cb.loads(EVERY_PIECE.format(**{a: a for a in "KQRBN"})))
    assert "letters are read as" in messages(game)


def test_a_french_bishop_is_not_a_pawn():
    game = cb.loads("1. d4 d5 2. Ff4 Ff5 3. Cc3 *")
    assert actions(game)[2:] == ["c1-f4", "c8-f5", "b1-c3"]


def test_a_wrong_english_move_is_not_taken_for_a_french_one():
    (game,) = read('[FEN "7k/8/8/8/8/8/4K3/R4R2 w - - 0 1"]\n\n1. Rd1 *')
    assert [problem.code for problem in game.problems] == ["ambiguous"]


@pytest.mark.parametrize(
    "tag",
    [
        "[White “Ida”]",
        "[White 'Ida']",
        "[White Ida]",
        '[White: "Ida"]',
        '[White "Ida"',
        '[White "Ida"]]',
    ],
)
def test_a_tag_that_is_repaired_has_a_warning(tag):
    (game,) = read(f'[Event "A"]\n{tag}\n[Black "Teo"]\n\n1. e4 e5 *\n')
    assert [side["name"] for side in game.sides.values()] == ["Ida", "Teo"]
    assert [(each.severity, each.line) for each in game.problems] == [("warning", 2)]


@pytest.mark.parametrize("value", ["Open [Group 'A']", "Open [2J ", 'The \\"A\\" [B \\"C\\"]'])
def test_brackets_in_a_value_need_no_repair(value):
    game = cb.loads(f'[Event "{value}"]\n\n1. e4 *')
    assert (game.meta["pgn_tags"]["Event"], game.problems) == (value.replace("\\", ""), ())


@pytest.mark.parametrize("stray", [",\n", "\n.", " ---\n"])
def test_a_stray_mark_between_tags_starts_no_game(stray):
    (game,) = read(f'[Event "A"]{stray}[White "Ida"]\n\n1. e4 e5 *\n')
    assert (game.sides["first"]["name"], len(game.moves)) == ("Ida", 2)
    assert stray.strip() in messages(game)


def test_a_semicolon_that_swallows_the_last_moves():
    assert "inside a ; comment" in messages(cb.loads("1. e4 e5; 2. Nf3 *"))
    assert cb.loads("1. e4 e5 ; not yet 1-0\n2. Nf3 *").problems == ()


def test_a_missing_pair_of_moves_shows_in_the_numbers():
    assert "numbered 3, where 2 is due" in messages(cb.loads("1. e4 e5 3. Bc4 Bc5 *"))


@pytest.mark.parametrize("between", [" 1-0 ", " 1-0\n", "\n", "\n\n"])
def test_a_game_that_starts_again_at_move_1_is_another(between):
    games = read(f"1. e4 e5 2. Nf3 Nc6{between}1. d4 d5 2. c4 *\n")
    assert [len(game.moves) for game in games] == [4, 3]


def test_black_s_first_number_starts_no_game():
    (game,) = read("1. e4 {best}\n1... e5 (1... c5 2. Nf3)\n2. Nf3 *\n")
    assert (len(game.moves), game.problems) == (3, ())


@pytest.mark.parametrize("between", [" ", "\n", "\n\n"])
def test_moves_after_a_fen(between):
    (game,) = read(f"4k3/8/8/8/8/8/8/R3K3 w Q - 0 1{between}1. Ra7 Kd8\n")
    assert actions(game) == ["a1-a7", "e8-d8"]


def test_epd_s_comments_are_not_counters():
    game = cb.loads('4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra7; id "Test 12"; c0 "30 40; so"; hmvc 5;')
    assert game.board().fen().endswith(" 5 1")
    assert game.meta["epd"] == {"bm": "Ra7", "id": "Test 12", "c0": "30 40; so", "hmvc": "5"}


@pytest.mark.parametrize(
    ("site", "moves"),
    [("?", "Che2 Hg7"), ("https://www.pychess.org/a", "Che3 Hg8"), ("?", "Che3 Hg8")],
)
def test_xiangqi_s_ranks_count_from_0_or_1(site, moves):
    game = cb.loads(f'[Variant "xiangqi"]\n[Site "{site}"]\n\n1. {moves} *')
    assert (actions(game), game.problems) == (["h3-e3", "h10-g8"], ())


def test_ranks_that_are_legal_both_ways_have_a_warning():
    assert "from 0 or from 1" in messages(cb.loads('[Variant "xiangqi"]\n\n1. Ra2 *'))


def test_a_mate_needs_no_result_after_it():
    assert cb.loads('[Result "0-1"]\n\n1. f3 e5 2. g4 Qh4#').problems == ()
    assert "may be missing" in messages(cb.loads('[Result "0-1"]\n\n1. f3 e5 2. g4'))


@pytest.mark.parametrize("move", ["进炮退二", "前炮后二"])
def test_forward_and_front_are_not_one_word(move):
    fen = "4k4/9/9/9/9/2C6/9/9/2C6/3K5 w"
    (game,) = read(f'[FEN "{fen}"]\n\n1. {move} *')
    assert (game.moves, len(cb.loads(f'[FEN "{fen}"]\n\n1. 前炮退二 *').moves)) == ([], 1)


@pytest.mark.parametrize("space", ["\x1b", "\x01", "\x1a", "\u200b", "\ufeff"])
def test_an_unseen_character_parts_words_of_every_kind(space):
    text = "1. e4 d5 2. ed Qd8-d5 3. Nc3 ½-½ "
    game = cb.loads(text.replace(" ", space), format="pgn")
    assert (len(game.moves), cb.dumps(game), game.problems) == (5, cb.dumps(cb.loads(text)), ())
