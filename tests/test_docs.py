"""Every `console`, `pycon` and `python` block of the manual runs, and prints what it shows.

A `toml` block that starts with a file's name is saved under it, as is a `json` block with a name.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md")), ROOT / "benchmarks/README.md"]


def run_console(block):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        done = subprocess.run(
            command,
            shell=True,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"PATH": path},
        )
        printed = done.stdout + done.stderr
        assert done.returncode in ((0, 1) if shown else (0,)), printed
        pattern = re.escape(shown.strip()).replace("…", ".*")
        assert not shown or re.fullmatch(pattern, printed.strip(), re.DOTALL), printed


def run_pycon(block, names):
    test = doctest.DocTestParser().get_doctest(block, names, "page", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False)
    names.update(test.globs)
    assert not result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
@pytest.mark.usefixtures("load_style")
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    blocks = re.findall(
        r"^```([\w. ]*)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )
    for language, block in blocks:
        if language == "console":
            run_console(block)
        elif language == "pycon":
            run_pycon(block, names)
        elif language == "toml" and (named := re.match(r"# (\w+\.toml)\n", block)):
            Path(named[1]).write_text(block, encoding="utf-8")
        elif language.startswith("json "):
            Path(language.split()[1]).write_text(block, encoding="utf-8")
        elif language == "python":
            subprocess.run([sys.executable, "-c", block], check=True)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize(
    "line", re.findall(r"\| `crossboard (.*)` \|", (ROOT / "README.md").read_text("utf-8"))
)
def test_each_command_in_the_readme_s_table_runs(cli, tmp_path, line):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    if not line.startswith("serve"):
        done = cli(*line.split(), input="")
        assert done.returncode == 0, (done.stdout, done.stderr)
        return
    command = [sys.executable, "-m", "crossboard", *line.split(), "--port", "0", "--no-browser"]
    own_home = os.environ | {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    with subprocess.Popen(
        command, cwd=tmp_path, env=own_home, stdout=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            link = next(filter(None, (re.search(r"http://\S+", each) for each in server.stdout)))[0]
            assert httpx.get(link, follow_redirects=True, trust_env=False).status_code == 200
        finally:
            server.terminate()
