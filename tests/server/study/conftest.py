import shutil
from pathlib import Path

import pytest


@pytest.fixture
def club(tmp_path):
    """Three games of chess, with evaluations, clocks and variations."""
    return Path(shutil.copy(Path(__file__).parents[3] / "examples" / "club.pgn", tmp_path))
