from pathlib import Path

import duckdb
import pyarrow.parquet
import pytest
from archive.samples import ILLEGAL, jsonl
from games import random_game

import crossboard as cb

LIVE = b"""[Event "Club night"]
[Date "2024.03.09"]
[White "White"]
[Black "Black"]
[Result "0-1"]
[WhiteElo "1500"]
[TimeControl "60+0"]

1. e4 {[%eval 0.2] [%clk 0:01:00]} e5 {[%clk 0:00:58]} 2. Ke2 {[%eval #-4] [%clk 0:00:55]} 0-1
"""


def rows(path):
    return pyarrow.parquet.read_table(path).to_pylist()


def pick(row, names):
    return tuple(row[name] for name in names.split())


def test_the_two_tables_join(cli, tmp_path):
    (tmp_path / "a.jsonl").write_bytes(ILLEGAL + jsonl(1))
    (tmp_path / "b.pgn").write_bytes(LIVE)
    assert cli("convert", "a.jsonl", "b.pgn", "-o", "games.parquet").returncode == 0
    done = cli("convert", "a.jsonl", "b.pgn", "--to", "parquet", "--rows", "plies", "-o", "./")
    assert (done.returncode, "a.jsonl, game 1: line 1: e2-e5" in done.stderr) == (1, True)

    games, plies = rows(tmp_path / "games.parquet"), rows(tmp_path / "plies.parquet")
    assert [pick(game, "game_id source index valid error") for game in games] == [
        (0, "a.jsonl", 0, False, "illegal-move"),
        (1, "a.jsonl", 1, True, None),
        (2, "b.pgn", 0, True, None),
    ]
    assert pick(games[2], "first_style first_elo second_elo date event winner") == (
        ("chess", 1500, None, "2024-03-09", "Club night", "second")
    )
    assert pick(plies[0], "game_id seconds clock eval") == (1, None, None, None)
    assert [pick(ply, "ply side pan uci seconds clock eval mate") for ply in plies[-3:]] == [
        (1, "first", "e2-e4", "e2e4", 0, 60, 20, None),
        (2, "second", "e7-e5", "e7e5", 2, 58, None, None),
        (3, "first", "e1-e2", "e1e2", 5, 55, None, -4),
    ]
    assert plies[-1]["fen"] == "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPPKPPP/RNBQ1BNR b kq - 1 2"
    query = f"""SELECT source, count(*) FROM '{tmp_path}/games.parquet'
        JOIN '{tmp_path}/plies.parquet' USING (game_id) GROUP BY ALL ORDER BY ALL"""
    assert duckdb.sql(query).fetchall() == [("a.jsonl", 30), ("b.pgn", 3)]


def test_native_names_exist_only_where_the_styles_have_them(cli, tmp_path):
    games = [random_game(*pair, plies=1) for pair in (["shogi"], ["chess", "shogi"], ["chess"])]
    games[2].sides["first"]["style"] = "UNHEARD"
    (tmp_path / "a.jsonl").write_text("".join(cb.dumps(game, "jsonl") for game in games))
    assert cli("convert", "a.jsonl", "--rows", "plies", "-o", "a.parquet").returncode == 0
    shogi, *others = rows(tmp_path / "a.parquet")
    assert (shogi["uci"][0].isdigit(), shogi["fen"].endswith(" w - 2")) == (True, True)
    assert [pick(ply, "fen uci") for ply in others] == [(None, None)] * 2
    assert [ply["feen"] for ply in others] == [cb.check(game).position for game in games[1:]]


def test_shards_hold_every_row_once_and_replace_an_earlier_run(cli, tmp_path):
    (tmp_path / "a.jsonl").write_bytes(jsonl(3000))
    for shard_rows, sizes in (700, [700] * 4 + [200]), (1500, [1500] * 2):
        cli("convert", "a.jsonl", "-o", "t.parquet", "--shard-rows", shard_rows, "--jobs", 2)
        shards = list(map(rows, sorted(tmp_path.glob("t*.parquet"))))
        assert list(map(len, shards)) == sizes
        found = [pick(row, "game_id index") for shard in shards for row in shard]
        assert found == [(number, number) for number in range(3000)]


def test_a_run_that_reads_nothing_leaves_the_table_alone(cli, tmp_path):
    (tmp_path / "a.pcn").write_text("{")
    (tmp_path / "t.parquet").write_text("good")
    assert cli("convert", "a.pcn", "-o", "t.parquet").returncode == 1
    assert (tmp_path / "t.parquet").read_text() == "good"


def test_each_ply_has_the_keys_and_the_position_before_it(cli, tmp_path):
    pairs = ["chess"], ["shogi"], ["xiangqi", "makruk"], ["chess"]
    games = [random_game(*pair, plies=30) for pair in pairs]
    games[3].sides["first"]["style"] = "UNHEARD"
    (tmp_path / "a.jsonl").write_text("".join(cb.dumps(game, "jsonl") for game in games))
    cli("convert", "a.jsonl", "--rows", "plies", "-o", "a.parquet")
    plies = rows(tmp_path / "a.parquet")
    for row in plies[:90]:
        before, after = (games[row["game_id"]].board(row["ply"] - back) for back in (1, 0))
        fen = before.fen() if row["game_id"] < 2 else None
        assert pick(row, "key key_before feen_before fen_before") == (
            (after.key(), before.key(), before.feen(), fen)
        )
    unheard = plies[90:]
    assert {pick(row, "key key_before fen_before") for row in unheard} == {(None,) * 3}
    assert [row["feen_before"] for row in unheard] == [
        games[3].setup,
        *(row["feen"] for row in unheard[:-1]),
    ]
    for key in min(row["key"] for row in plies[:90]), max(row["key"] for row in plies[:90]):
        query = f"SELECT DISTINCT key FROM '{tmp_path}/a.parquet' WHERE key = "
        assert duckdb.execute(query + "?", [key]).fetchall() == [(key,)]
        assert duckdb.sql(query + str(key)).fetchall() == [(key,)]


def test_games_have_their_tags_time_control_and_opening_code(cli, tmp_path):
    texts = {
        "a.pgn": LIVE.decode().replace("[Result", '[ECO "C20"]\n[Mine "é"]\n[Result'),
        "b.pgn": '[TimeControl "?"]\n[ECO "?"]\n\n1. e4 *',
        "c.pgn": '[WhiteTimeControl "60"]\n[BlackTimeControl "300+2"]\n\n1. e4 *',
        "d.pgn": '[Game "Chinese Chess"]\n[ECCO "C70"]\n\n1. h2e2 *',
        "e.kifu": "先手：甲\n戦型：矢倉\n持ち時間：10分+30秒\n手数----指手--\n1 ７六歩(77)\n",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    cli("convert", *texts, "-o", "games.parquet")
    games = rows(tmp_path / "games.parquet")
    assert [pick(game, "time_control eco") for game in games] == [
        ("60+0", "C20"),
        (None, None),
        ("60 v 300+2", None),
        (None, "C70"),
        ("600:1/30", None),
    ]
    for game, name in zip(games, texts, strict=True):
        assert dict(game["tags"]) == dict(cb.load(tmp_path / name).tags)
    query = f"SELECT tags['White'] FROM '{tmp_path}/games.parquet' WHERE tags['戦型'] = '矢倉'"
    assert duckdb.sql(query).fetchall() == [("甲",)]


@pytest.mark.parametrize(("table", "new"), [("games", "tags"), ("plies", "key")])
def test_an_earlier_releases_table_is_read_with_a_new_one(table, new, cli, tmp_path):
    old = Path(__file__).parents[1] / "released" / "0.1.0" / f"{table}.parquet"
    cli("convert", old.with_name("game.pgn"), "--rows", table, "-o", "new.parquet")
    both = f"read_parquet(['{old}', '{tmp_path}/new.parquet'], union_by_name = true)"
    count = len(rows(old))
    found = duckdb.sql(f"SELECT count(*), count({new}) FROM {both}").fetchall()
    assert found == [(2 * count, count)]
