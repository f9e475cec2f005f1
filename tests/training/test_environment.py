import pytest
from pettingzoo.test import api_test, seed_test

import crossboard as cb

# PettingZoo excuses its own board games from these by name.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation (is not a NumPy array|space for each agent probably)",
    "ignore:Action mask numpy array is all zeros",
)


@pytest.mark.parametrize(
    "pair", ["chess", "shogi", "xiangqi", "sittuyin", "chess shogi", "janggi makruk"]
)
@pytest.mark.parametrize("mover_view", [False, True])
def test_pettingzoo_accepts_it(pair, mover_view):
    api_test(cb.environment(*pair.split(), mover_view=mover_view, max_plies=40), num_cycles=50)


def test_a_seed_fixes_the_start():
    starts = [cb.Board.chess960(number) for number in range(20)]
    seed_test(lambda: cb.environment("chess960", starts=starts), num_cycles=10)


def test_a_game_to_its_end():
    env, moves, seen = cb.environment(render_mode="ansi"), ["f3", "e5", "g4", "Qh4#"], []
    with pytest.raises(cb.IllegalMoveError):
        env.step(0)
    assert not env.observe("player_1")["action_mask"].any()
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, info = env.last()
        seen.append((agent, reward, terminated, truncated, observation["action_mask"].sum()))
        env.step(None if terminated else env.encoder.number_of(env.board, moves.pop(0)))
    assert seen[0] == ("player_0", 0, False, False, 20)
    assert seen[4:] == [("player_0", -1, True, False, 0), ("player_1", 1, True, False, 0)]
    assert (info["outcome"].status, env.render()) == (cb.Status.CHECKMATE, str(env.board))
    with pytest.raises(ValueError, match="reset"):
        env.step(None)


def test_each_agent_sees_its_own_army_below():
    env = cb.environment("chess", "xiangqi", mover_view=True)
    for agent, name in ("player_0", "own chess:K"), ("player_1", "own xiangqi:G"):
        assert env.observe(agent)["observation"][env.encoder.plane_names.index(name), 0].any()
