import json

import pytest

import crossboard as cb
from crossboard.cli.styles import styles


def test_the_list_has_a_user_s_style_after_the_built_in_ones(cli, tmp_path):
    (tmp_path / "mine.toml").write_text('name = "mine"\nletter = "Y"\ninherits = "minishogi"')
    rows = cli("styles", "--style-file", "mine.toml").stdout.splitlines()
    assert rows[1].split()[:3] == ["chess", "C", "8×8"]
    assert rows[-1].split() == ["mine", "Y", "5×5"]


@pytest.mark.parametrize("name", cb.style_names())
def test_every_style_is_explained(name, capsys):
    styles(name)
    assert "Stalemate is a" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("SHOGI", "Promotion is optional on reaching or leaving enemy-camp."),
        ("x", "xiangqi (X)"),
        ("shogi:+p", "shogi:+p: gote's promoted shogi pawn"),
        ("C:+R", "CHESS:+R: white chess rook that may castle"),
        ("XIANGQI:C", " o^ o^  o  C  o o^ o^"),
        ("XIANGQI:H", "can be blocked on its way"),
    ],
)
def test_a_style_or_a_piece_by_name_or_letter(name, words, capsys):
    styles(name)
    assert words in capsys.readouterr().out


def test_an_unknown_style(cli):
    done = cli("styles", "shoggi")
    assert done.returncode == 2
    assert "did you mean 'shogi'?" in done.stderr


def test_a_mistake_in_a_style_file(cli, tmp_path):
    (tmp_path / "mine.toml").write_text('name = "mine"\nleter = "Y"')
    done = cli("styles", "--style-file", "mine.toml")
    assert done.returncode == 2
    assert "mine.toml: leter: there is no key 'leter'; did you mean 'letter'?" in done.stderr


@pytest.mark.parametrize(
    ("pair", "said"),
    [
        ("chess/shogi", ["9×9", "What chess captures is out", "There is no move limit", "lance"]),
        ("makruk/xiangqi", ["general may face makruk's", "There is no count", "check or chase"]),
        ("janggi/chess", ["Bikjang does not apply"]),
        ("racingkings/chess", ["It has no usual start"]),
    ],
)
def test_a_pair_is_explained(cli, pair, said):
    printed = cli("styles", pair).stdout
    assert [words for words in said if words not in printed] == []


def test_styles_as_json(cli):
    chess, shogi = map(json.loads, cli("styles", "chess/shogi", "--json").stdout.splitlines())
    assert (chess["name"], shogi["letter"], shogi["board"]) == ("chess", "S", [9, 9])
    tokin = json.loads(cli("styles", "shogi:+p", "--json").stdout)
    assert tokin["piece"] == "+P"
    assert tokin in shogi["pieces"]
