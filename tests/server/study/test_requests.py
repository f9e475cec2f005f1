import gzip
import shutil

import pytest
from engine_programs import fake
from serving import refusal, serving
from study_page import E4, Page, first_comment

import crossboard as cb
from crossboard.live.engine_config import EngineConfig
from crossboard.server import limits
from crossboard.server.study import evaluating


def test_unsaved_work_outlasts_the_server_and_is_written_only_when_confirmed(tmp_path, club):
    original = club.read_bytes()
    with serving(tmp_path / "games", [club]) as served:
        page = Page(served.owner)
        assert page.ask("open", number=0)["saving"] == "unchanged"
        id = page.comment("mine")["id"]
        assert [each["id"] for each in page.ask("open", number=1)["drafts"]] == [id]
    with serving(tmp_path / "games", [club]) as served:
        page = Page(served.owner)
        state = page.ask("open", id=id, number=0)
        assert (first_comment(state), state["saving"]) == (["mine"], "unsaved")
        assert page.ask("{id}/offers")["inPlace"]["name"] == "club.pgn"
        assert refusal(page.post("{id}/write-back", confirmed=False)) == (400, "bad-request")
        assert club.read_bytes() == original
        state = page.ask("{id}/write-back", confirmed=True)
        assert (state["saving"], state["drafts"]) == ("unchanged", [])
        assert list((tmp_path / "games" / "studies").iterdir()) == []
        assert "mine" in next(cb.read(club)).mainline()[0].comment

        page.comment("again")
        club.write_bytes(original)
        assert "changed on disk" in page.ask("{id}/offers")["inPlace"]["refusal"]
        assert refusal(page.post("{id}/write-back", confirmed=True)) == (409, "stale")
        id = page.state["id"]
    with serving(tmp_path / "games", [club]) as served:
        page = Page(served.owner)
        assert first_comment(page.ask("open", id=id)) == ["again"]
        assert refusal(page.post("{id}/write-back", confirmed=True)) == (409, "stale")
    assert club.read_bytes() == original


def test_guests_reach_neither_the_files_nor_the_studies_of_others(tmp_path, club):
    with serving(tmp_path / "games", [club]) as served:
        owner, guest, other = map(Page, (served.owner, served.guest, served.client()))
        owner.ask("open", number=0)
        owner.comment("private")
        assert guest.ask("overview")["hasFiles"] is False
        assert guest.paste("1. e4 *")["drafts"] == []
        assert len(guest.comment("a guest's")["drafts"]) == 1
        for response in (
            guest.post("games"),
            guest.post("open", number=0),
            guest.post("{id}/openings", steps=[]),
            guest.post("{id}/write-back", confirmed=True),
            guest.upload(club.read_bytes()),
            guest.upload(gzip.compress(b"1. e4 *")),
        ):
            assert refusal(response) == (403, "owner-only")
        for page in owner, guest:
            assert refusal(other.post("open", id=page.state["id"])) == (404, "not-found")
        assert other.paste("1. d4 *")["drafts"] == []

        # An upload that is named as one of the owner's files is still only a copy.
        state = owner.paste(original := club.read_bytes(), name=str(club))
        assert state["number"] == 3
        owner.comment("in the copy")
        owner.ask("{id}/write-back", confirmed=True)
        assert club.read_bytes() == original
        assert owner.ask("games", filters={"first_rating": "1850..1850"})["found"] == 2
        moves = owner.ask("{id}/openings", steps=E4)["moves"]
        assert (moves[0]["move"]["move"], moves[0]["results"]) == ("e5", [2, 0, 0])


def test_a_download_keeps_the_draft_and_discarding_can_be_undone(served):
    page = Page(served.owner)
    page.paste("先手：甲\n▲７六歩")
    page.ask("{id}/edit", edit="play", steps=[["c3-c4", 0]], moves=["g7-g6"])
    assert "３四歩" in page.post("{id}/download", key="kif").content.decode("cp932")
    assert refusal(page.post("{id}/download", key="dhtmlxq")) == (400, "conversion")
    assert [each["saving"] for each in page.ask("{id}/state")["drafts"]] == ["downloaded"]
    state = page.ask("{id}/discard")
    assert (len(state["game"]["frames"]), state["drafts"]) == (2, [])
    assert len(page.ask("{id}/undo")["game"]["frames"]) == 3
    assert len(cb.load(served.site.folder / "studies").moves) == 2


def test_an_edit_that_cannot_be_kept_is_not_made(served):
    page = Page(served.owner)
    page.paste("1. e4 *")
    page.comment("kept")
    shutil.rmtree(folder := served.site.folder / "studies")
    folder.write_text("in the way")
    assert refusal(page.post("{id}/edit", edit="delete", steps=E4)) == (507, "not-saved")
    assert first_comment(page.ask("{id}/state")) == ["kept"]


def test_a_damaged_draft_is_reported_and_left(tmp_path):
    (tmp_path / "studies").mkdir()
    (tmp_path / "studies" / "a.pcn").write_text("{")
    with serving(tmp_path) as served:
        assert "a.pcn: the unsaved study cannot be read" in served.warnings[0]
    assert (tmp_path / "studies" / "a.pcn").read_text() == "{"


def test_limits(tmp_path, monkeypatch):
    few = limits.GUESTS._replace(unsaved_studies=1, upload_bytes=1024)
    monkeypatch.setattr(limits, "GUESTS", few)
    with serving(tmp_path) as served:
        page = Page(served.guest)
        assert refusal(page.upload(" " * 1025)) == (413, "too-large")
        page.paste("1. e4 *")
        long = page.post("{id}/edit", edit="comment", steps=[], text="x" * 1024)
        assert refusal(long) == (413, "too-large")
        page.comment("one")
        page.paste("1. e4 *")
        assert "1 studies are unsaved" in page.post("{id}/edit", edit="delete", steps=E4).text
        assert refusal(page.post("{id}/lines", steps=[], lines=1, seconds=9))[0] == 400


def test_broken_games_open_as_far_as_they_go(served):
    page = Page(served.owner)
    assert refusal(page.upload("no game at all")) == (400, "syntax")
    assert "fault" in page.paste("1. e4 e5 2. Ke3 *")["game"]["frames"][-1]
    assert page.comment("x")["notes"] == ["the edited game has only the part that could be read"]
    page.paste('{"setup": "k1/1K / Q/q"}')
    assert page.ask("{id}/position", steps=[])["moves"] == []
    assert refusal(page.post("{id}/evaluate")) == (400, "unknown-style")


def test_an_edit_of_an_unreadable_game_is_refused_with_the_reader_s_reason(served):
    page = Page(served.owner)
    page.paste('[Variant "quantum"]\n\n1. e4 *\n\n[Event "b"]\n\n1. d4 *\n', "two.pgn")
    refused = page.post("{id}/edit", edit="comment", steps=[], text="x")
    assert "quantum" in refused.json()["error"]["message"]


def test_a_position_that_is_set_up_is_unsaved_work(served):
    page = Page(served.guest)
    assert page.ask("new", styles=["chess", "shogi"])["saving"] == "unchanged"
    setting = page.ask("{id}/position", steps=[])["setting"]
    change = {"change": "hold", "piece": "g", "count": 1}
    state = page.ask("new", **page.ask("set-up", setting=setting, change=change)["setting"])
    assert state["saving"] == "unsaved"
    assert " /g " in state["game"]["frames"][0]["feen"]


def test_the_lines_are_scored_for_the_first_side(served, monkeypatch):
    analyse = cb.Engine.analyse  # to a depth, which a busy machine reaches too
    monkeypatch.setattr(cb.Engine, "analyse", lambda *a, seconds, **k: analyse(*a, depth=3, **k))
    page = Page(served.guest)
    page.paste("1. f3 e5 2. g4 Qh4# 0-1")
    steps = [[move, 0] for move in ("f2-f3", "e7-e5", "g2-g4", "d8-h4")]
    found = page.ask("{id}/lines", steps=steps[:3], lines=2, seconds=0.05)
    assert (len(found["lines"]), found["score"]["text"]) == (2, "#-1")
    assert found["lines"][0]["moves"][0]["move"] == "Qh4#"
    over = page.ask("{id}/lines", steps=steps, lines=2, seconds=0.05)
    assert (over["lines"], over["score"]["text"]) == ([], "0-1")
    assert over["score"]["share"] < 0.1


def test_the_graph_is_the_file_s_until_it_is_worked_out(served, monkeypatch):
    monkeypatch.setattr(evaluating, "FOR_A_POSITION", EngineConfig(depth=3))
    page = Page(served.owner)
    graph = page.paste("1. f3 {[%eval -0.5]} e5 2. g4?! {[%eval #-1]} Qh4# 0-1")["graph"]
    points = [(each["ply"], each["score"]["text"], each.get("fault")) for each in graph["points"]]
    assert points == [(1, "-0.50", None), (3, "#-1", "inaccuracy")]
    assert refusal(page.post("{id}/annotate"))[0] == 400
    while (graph := page.ask("{id}/evaluate"))["missing"]:
        pass
    assert (len(graph["points"]), graph["points"][3]["fault"]) == (5, "blunder")
    assert "Blunder." in str(page.ask("{id}/annotate")["game"]["frames"])


@pytest.mark.parametrize(
    ("who", "style", "engine"),
    [
        ("owner", "chess", "Fake"),
        ("owner", "makruk", "crossboard"),
        ("guest", "chess", "crossboard"),
    ],
)
def test_the_owner_s_engine_is_used_by_the_owner_where_it_can_be(tmp_path, who, style, engine):
    on_go = "print('info depth 3 score cp 20 pv e2e4\\nbestmove e2e4', flush=True)"
    with serving(tmp_path / "games", config=EngineConfig(fake(tmp_path, on_go))) as served:
        page = Page(getattr(served, who))
        page.ask("new", styles=[style, style])
        assert page.ask("{id}/lines", steps=[], lines=3, seconds=0.02)["engine"] == engine
