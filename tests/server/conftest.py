import pytest
from serving import serving


@pytest.fixture
def served(tmp_path):
    with serving(tmp_path / "games") as served:
        yield served
