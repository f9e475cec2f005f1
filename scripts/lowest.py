"""Print the lowest version that pyproject.toml allows of each requirement, for pip to install.

With the argument `build`, of those that build the package. Otherwise, of those that it or any of
its extras needs to run.
"""

import re
import sys
import tomllib
from pathlib import Path


def requirements(of_build: bool) -> list[str]:
    settings = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))
    if of_build:
        return settings["build-system"]["requires"]
    project = settings["project"]
    extras = [each for name, each in project["optional-dependencies"].items() if name != "dev"]
    listed = [each for group in (project["dependencies"], *extras) for each in group]
    return [each for each in listed if not each.startswith(f"{project['name']}[")]


def pinned(requirement: str) -> str:
    match = re.fullmatch(r"([^>]+)>=([\w.]+)[^;]*(;.*)?", requirement)
    if not match:
        raise SystemExit(f"pyproject.toml gives {requirement} no lower bound")
    return f"{match[1]}=={match[2]}{match[3] or ''}"


if __name__ == "__main__":
    print(*map(pinned, requirements(sys.argv[1:] == ["build"])), sep="\n")
