"""The package as a user gets it. The compiled wheel is left to `make test-wheel`."""

import os
import runpy
import shutil
import site
import subprocess
import sys
import tarfile
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
GAME = ROOT / "tests" / "fixtures" / "game.pgn"
BUILT = shutil.ignore_patterns("*.so", "*.pyd", "*.c", "*.egg-info", "__pycache__")


def run(*command, cwd, status=0, **environment):
    options = {"cwd": cwd, "env": os.environ | environment, "capture_output": True, "text": True}
    done = subprocess.run([*map(str, command)], **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def build(kind, source, **environment):
    command = sys.executable, "-m", "build", "--no-isolation", f"--{kind}", "--outdir", kind
    run(*command, cwd=source, **environment)
    (built,) = (source / kind).iterdir()
    return built


def installed(source, folder, **environment):
    wheel = build("wheel", source, **environment)
    options = "--no-deps", "--no-index", "--no-compile", "--target", folder
    run(sys.executable, "-m", "pip", "install", *options, wheel, cwd=source)
    shutil.rmtree(source / "wheel")
    return folder


def crossboard(folder, *arguments, **options):
    """With -S, the checkout's own install is out of sight, and only the dependencies are lent."""
    path = os.pathsep.join([str(folder), *site.getsitepackages()])
    script = folder / "bin" / "crossboard"
    return run(sys.executable, "-S", script, *arguments, cwd=folder, PYTHONPATH=path, **options)


def assert_works(folder):
    assert "(interpreted kernel)" in crossboard(folder, "--version")
    assert "rules ok" in crossboard(folder, "check", GAME)
    crossboard(folder, "show", GAME, "-o", "x.html")
    assert "White player" in (folder / "x.html").read_text(encoding="utf-8")
    # A network's score and a proved mate are the same as the compiled kernel's.
    positions = "4k4/9/ppp6/9/9/9/PP7/1B7/3GK4 b Sn 1", "3sks3/9/4S4/9/9/8B/9/9/9 b S2r 1"
    (folder / "x.sfen").write_text("\n".join(positions))
    analyse = "analyse", "x.sfen", "--depth", "2", "--jobs", "1", "--json"
    compiled = run(sys.executable, "-P", "-m", "crossboard", *analyse, cwd=folder)
    assert crossboard(folder, *analyse) == compiled


def assert_whole(folder):
    source = ROOT / "src"
    data = [p for p in (source / "crossboard").rglob("*.*") if not BUILT(None, p.parts)]
    wanted = {path.relative_to(source) for path in data if path.suffix not in (".py", ".pxd")}
    names = {
        "py.typed",
        "chess.toml",
        "orda.toml",
        "page.html",
        "outlines.json",
        "outlines-license.txt",
    }
    assert names <= {path.name for path in wanted}
    assert [path for path in wanted if not (folder / path).is_file()] == []

    (info,) = folder.glob("crossboard-*.dist-info")
    metadata = PathDistribution(info).metadata
    assert metadata["License-Expression"] == "MIT AND OFL-1.1"
    notices = [(info / "licenses" / name).read_bytes() for name in metadata.get_all("License-File")]
    assert b"MIT" in notices[0] and b"SIL OPEN FONT LICENSE" in notices[1].upper()


def declarations(folder):
    return {path.relative_to(folder) for path in (folder / "src").rglob("*.pxd")}


def test_the_source_distribution_installs_without_a_compiler(tmp_path):
    copy = tmp_path / "copy"
    shutil.copytree(ROOT / "src", copy / "src", ignore=BUILT)
    for name in "setup.py", "pyproject.toml", "MANIFEST.in", "README.md", "LICENSE":
        shutil.copy(ROOT / name, copy)
    with tarfile.open(build("sdist", copy, CROSSBOARD_BUILD="pure")) as archive:
        archive.extractall(tmp_path, filter="data")
    (source,) = tmp_path.glob("crossboard-*")
    assert declarations(source) == declarations(ROOT)

    # One module shows what a failing compiler does, and Cython would take a minute over them all.
    for path in declarations(source):
        if path.name != "line_count.pxd":
            (source / path).unlink()
    folder = installed(source, tmp_path / "plain", CC="/bin/false")
    assert_works(folder)
    assert_whole(folder)


def test_the_wheel_is_tried_with_every_command():
    assert not runpy.run_path(ROOT / "scripts" / "every_command.py")["untried"]()


def test_every_requirement_has_a_lowest_version():
    script = runpy.run_path(ROOT / "scripts" / "lowest.py")
    pins = dict(script["pinned"](each).split("==") for each in script["requirements"](False))
    assert {"typer", "pyarrow"} <= pins.keys() and "pytest" not in pins
    assert script["pinned"]("a>=1.2,<3; os_name == 'nt'") == "a==1.2; os_name == 'nt'"


@pytest.mark.parametrize(
    ("module", "extra", "arguments"),
    [
        ("resvg_py", "images", ["show", GAME, "-o", "x.png"]),
        ("pyarrow", "parquet", ["convert", GAME, "-o", "x.parquet"]),
        ("torch", "learning", ["train", "chess"]),
        ("py7zr", "7z", ["check", "x.7z"]),
    ],
)
def test_a_missing_extra_names_its_install_command(cli, tmp_path, module, extra, arguments):
    (tmp_path / f"{module}.py").write_text("raise ImportError")
    (tmp_path / "x.7z").write_bytes(b"7z\xbc\xaf\x27\x1c" + bytes(32))
    done = cli(*arguments, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert done.returncode != 0
    assert f"pip install 'crossboard[{extra}]'" in " ".join((done.stdout + done.stderr).split())
