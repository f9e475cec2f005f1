import pytest
from serving import serving

from crossboard.server.play import session


@pytest.fixture
def served(tmp_path):
    with serving(tmp_path / "games") as served:
        yield served


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(session, "SECONDS_TO_REPLY", 0)
    monkeypatch.setattr(session, "SECONDS_TO_RETRY", 0.05)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """One server for the tests of a file that change nothing on it."""
    with serving(tmp_path_factory.mktemp("games")) as served:
        yield served
