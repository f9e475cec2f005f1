"""Compile each module that has a .pxd beside it. Without a C compiler they stay plain Python.

CROSSBOARD_BUILD=pure skips compiling; CROSSBOARD_BUILD=checked traps every index out of bounds.
"""

import ast
import os
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

MODE = os.environ.get("CROSSBOARD_BUILD", "fast")
FLAGS = {
    "fast": ["-O3", "-g0", "-fno-wrapv"],
    "checked": ["-O1", "-fsanitize=bounds,shift-exponent", "-fsanitize-undefined-trap-on-error"],
}


class AllOrNothing(build_ext):
    """Compiled modules call each other in C, so half of them would be worse than none."""

    def run(self) -> None:
        self.parallel, inplace = os.cpu_count(), self.inplace
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError, OSError) as error:
            print(f"crossboard: the kernel will run interpreted: {error}", file=sys.stderr)
            self.inplace = inplace  # setuptools unsets it while it builds
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


def declare_codes() -> str:
    """Write a .pxd with codes.py's numbers as C constants, and return its root folder."""
    source = Path("src/crossboard/kernel/codes.py")
    numbers: dict[str, int] = {}
    for node in ast.parse(source.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.Assign) and not (name := ast.unparse(node.targets[0])).startswith(
            "_"
        ):
            numbers[name] = eval(ast.unparse(node.value), {}, numbers)
    lines = [f'    const long long {name} "({value}LL)"\n' for name, value in numbers.items()]
    # A pointer is quicker to index than bytes are, but only bytes have their bounds checked.
    padded = "bytes" if MODE == "checked" else "const unsigned char*"
    text = f"ctypedef {padded} Padded\n\ncdef extern from *:\n" + "".join(lines)
    path = Path("build/declared", *source.with_suffix(".pxd").parts[1:])
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return "build/declared"


def extensions() -> list[Extension]:
    if MODE == "pure":
        return []
    from Cython.Build import cythonize

    declarations = sorted(Path("src").rglob("*.pxd"))
    # Cython misses some cimports, and a module built against an old .pxd calls the wrong function.
    changed = max(path.stat().st_mtime for path in declarations)
    is_stale = any(path.stat().st_mtime < changed for path in Path("build", MODE).rglob("*.c"))
    modules = [
        Extension(
            ".".join(path.with_suffix("").parts[1:]),
            [path.with_suffix(".py").as_posix()],
            extra_compile_args=[] if sys.platform == "win32" else FLAGS[MODE],
        )
        for path in declarations
    ]
    directives = {
        "language_level": 3,
        "annotation_typing": False,
        "auto_pickle": False,
        "cdivision": True,
        "wraparound": False,
        "boundscheck": MODE == "checked",
        "initializedcheck": MODE == "checked",
    }
    return cythonize(
        modules,
        build_dir=f"build/{MODE}",
        include_path=["src", declare_codes()],
        compiler_directives=directives,
        force=is_stale,
    )


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing})
