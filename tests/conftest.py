import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from browser import QUIET_CHROMIUM
from hypothesis import settings
from low_limits import LOW_LIMITS

from crossboard.styles import registry

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture
def corpus():
    """Other people's real files, which lie beside the checkout where there are any."""
    folder = ROOT.parent / "shared" / "corpus"
    if not folder.is_dir():
        pytest.skip("the corpus of real files is not beside this checkout")
    return folder


@pytest.fixture
def cli(tmp_path):
    """Runs the real program in an empty folder, and sees to it that it gives no traceback."""

    def run(*arguments, low_limits=False, **options):
        program = [ROOT / "tests" / "low_limits.py"] if low_limits else ["-m", "crossboard"]
        command = [sys.executable, *program, *map(str, arguments)]
        options = {"capture_output": True, "encoding": "utf-8", "cwd": tmp_path, **options}
        done = subprocess.run(command, timeout=120, **options)
        assert "Traceback" not in str(done.stderr)
        return done

    return run


@pytest.fixture
def low_limits(monkeypatch):
    """Lowers the limits in this process, wherever Python holds them."""
    for name, module in list(sys.modules.items()):
        for limit in LOW_LIMITS.keys() & vars(module) if name.startswith("crossboard.") else ():
            monkeypatch.setattr(module, limit, LOW_LIMITS[limit])


@pytest.fixture(scope="module")
def chromium():
    """It lasts no longer than a module, as Playwright keeps an event loop running meanwhile."""
    from playwright.sync_api import sync_playwright

    executable = shutil.which("chromium") or shutil.which("chromium-browser")
    if executable is None:
        pytest.skip("the pages are tested in Chromium, and there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=QUIET_CHROMIUM)


@pytest.fixture(autouse=True)
def _own_styles():
    """A style that a test loads, in whatever way, must not reach the next."""
    yield
    if registry.user_style_texts():
        registry.forget_user_styles()


@pytest.fixture(autouse=True, scope="session")
def _no_networks_of_the_user_s(tmp_path_factory):
    os.environ["CROSSBOARD_NETWORKS"] = str(tmp_path_factory.mktemp("networks"))


@pytest.fixture
def networks(tmp_path, monkeypatch):
    """The folder in which the user's networks are looked for. It does not exist yet."""
    monkeypatch.setenv("CROSSBOARD_NETWORKS", str(tmp_path / "networks"))
    return tmp_path / "networks"


@pytest.fixture
def load_style(tmp_path):
    """Loads a style from its text."""

    def load(text):
        path = tmp_path / "style.toml"
        path.write_text(text, encoding="utf-8")
        return registry.load_style(path)

    return load


def pytest_make_parametrize_id(val, argname):
    """Packed bytes hold the time of day, and xdist's workers must agree on every test's name."""
    return argname if isinstance(val, bytes) else None
