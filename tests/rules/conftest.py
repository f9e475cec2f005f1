import pytest

import crossboard as cb
from crossboard.styles import registry


@pytest.fixture
def load_style(tmp_path, monkeypatch):
    """Loads a style from its text, and forgets it after the test."""
    monkeypatch.setattr(registry, "_loaded", {})

    def load(text):
        path = tmp_path / "style.toml"
        path.write_text(text, encoding="utf-8")
        return cb.load_style(path)

    yield load
    registry.revision += 1
