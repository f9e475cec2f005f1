"""What Study keeps from one run of the server to the next."""

import shutil
import stat
from pathlib import Path

import pytest
from serving import serving
from study_page import E4, Page, first_comment

RELEASED = Path(__file__).parents[2] / "released" / "0.3.0" / "served"


def players(page):
    while (listing := page.ask("games"))["reading"] is not None:
        pass
    assert not listing["failures"]
    return [row["players"][0] for row in listing["rows"]]


def test_the_last_files_and_the_pasted_games_are_open_again(tmp_path, club):
    with serving(tmp_path / "games", [club]) as served:
        page = Page(served.owner)
        for _ in range(2):
            page.paste('[White "Pasted"]\n\n1. e4 e5 *')
        id = page.comment("mine")["id"]
    with serving(tmp_path / "games") as served:
        page = Page(served.owner)
        assert players(page) == ["White", "White", "White", "Pasted"]
        assert first_comment(page.ask("open", id=id)) == ["mine"]
        state = page.ask("{id}/discard")
        assert (len(state["game"]["frames"]), first_comment(state)) == (3, None)
    kept = [path for path in (tmp_path / "games").rglob("*") if path.is_file()]
    assert not any(path.stat().st_mode & (stat.S_IRGRP | stat.S_IROTH) for path in kept)


def test_discarding_leaves_the_game_even_if_its_file_has_gone(tmp_path, club):
    with serving(tmp_path / "games", [club]) as served:
        page = Page(served.owner)
        frames = page.ask("open", number=0)["game"]["frames"]
        id = page.comment("mine")["id"]
    club.unlink()
    with serving(tmp_path / "games") as served:
        page = Page(served.owner)
        page.ask("open", id=id)
        assert page.ask("{id}/discard")["game"]["frames"] == frames


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:20_000] + b"\xff" * (len(data) - 20_000),
    ],
)
def test_a_damaged_index_is_made_again_and_the_drafts_stay(tmp_path, club, damage):
    with serving(tmp_path / "games", [club]) as served:
        page = Page(served.owner)
        page.ask("open", number=0)
        id, before = page.comment("mine")["id"], players(page)
    index = tmp_path / "games" / ".index.sqlite"
    index.write_bytes(damage(index.read_bytes()))
    with serving(tmp_path / "games") as served:
        page = Page(served.owner)
        assert players(page) == before
        assert first_comment(page.ask("open", id=id)) == ["mine"]
        assert page.ask("{id}/openings", steps=E4)["games"] == 2


def test_with_no_place_for_the_index_the_games_are_still_listed(tmp_path, club):
    (tmp_path / "games" / ".index.sqlite").mkdir(parents=True)
    with serving(tmp_path / "games", [club]) as served:
        listing = Page(served.owner).ask("games")
    assert len(listing["rows"]) == 3
    assert "cannot be kept on disk" in listing["failures"][0]


def test_a_folder_of_this_release_opens(tmp_path):
    with serving(Path(shutil.copytree(RELEASED, tmp_path / "games"))) as served:
        page = Page(served.owner)
        assert len(players(page)) == 2
        counts = page.ask("practice/start")["counts"]
        assert (counts["solved"], counts["failed"], served.warnings) == (1, 1, [])
