"""Compile each module that has a .pxd beside it. Without a C compiler they stay plain Python.

CROSSBOARD_BUILD=pure skips compiling; CROSSBOARD_BUILD=checked traps every index out of bounds.
"""

import ast
import multiprocessing
import os
import re
import sys
from functools import cache
from itertools import product
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

MODE = os.environ.get("CROSSBOARD_BUILD", "fast")
FLAGS = {
    # Cython cannot mark a module's functions as inline, so the compiler is told to be generous.
    "fast": [
        "-O3",
        "-g0",
        "-fno-wrapv",
        "--param=max-inline-insns-auto=200",
        "--param=inline-unit-growth=100",
    ],
    "checked": ["-O1", "-fsanitize=bounds,shift-exponent", "-fsanitize-undefined-trap-on-error"],
}

KERNEL = Path("src/crossboard/kernel")
INLINED = (
    "formats/pgn/tokens",
    "kernel/codes",
    "kernel/entry",
    "kernel/moves",
    "kernel/zobrist",
    "search/units",
    "styles/terms",
)
SHARED = "crossboard.kernel._cython"
DECLARED = f"build/{MODE}/declared"
C_TYPES = {"int": "long long", "bool": "bint", "Key": "unsigned long long"}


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


def declare_inline(source: Path) -> None:
    """Write a .pxd in which a module's numbers are C constants and its functions on integers are
    inline. A call from one compiled module to another would go through a pointer."""
    constants, functions = ["cdef extern from *:"], []
    numbers: dict[str, int] = {}
    for node in ast.parse(source.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.Assign) and re.match("[A-Z_]+ = ", text := ast.unparse(node)):
            if not text.startswith("_"):
                exec(text, {}, numbers)
        elif isinstance(node, ast.FunctionDef):
            *types, result = (
                C_TYPES.get(ast.unparse(each))
                for each in (*(arg.annotation for arg in node.args.args), node.returns)
            )
            if all(types) and result:
                args = (
                    f"{kind} {arg.arg}" for kind, arg in zip(types, node.args.args, strict=True)
                )
                functions.append(
                    f"cdef inline {result} {node.name}({', '.join(args)}) noexcept nogil:"
                )
                functions += (f"    {ast.unparse(statement)}" for statement in node.body)
    for name, value in numbers.items():
        kind, suffix = (C_TYPES["Key"], "ULL") if value >> 63 > 0 else (C_TYPES["int"], "LL")
        constants.append(f'    const {kind} {name} "({value}{suffix})"')
    text = "\n".join([*constants, *functions, ""])
    write_if_changed(Path(DECLARED, *source.with_suffix(".pxd").parts[1:]), text)


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


@cache
def last_change(declaration: Path) -> float:
    """Of a .pxd, or of any that it cimports."""
    times = [declaration.stat().st_mtime]
    for package, names in re.findall(r"from (\S+) cimport (.*)", declaration.read_text("utf-8")):
        modules = package, *(f"{package}.{name.split()[0]}" for name in names.split(","))
        for folder, module in product(("src", DECLARED), modules):
            if (path := Path(folder, f"{module.replace('.', '/')}.pxd")).exists():
                times.append(last_change(path))
    return max(times)


def flags_for(source: Path) -> list[str]:
    """A module that checks its bounds works mostly on Python's objects. To optimise it hard would
    only make the build slow."""
    if sys.platform == "win32":
        return []
    is_guarded = source.read_text("utf-8").startswith("# cython: boundscheck=True")
    return ["-O1", "-g0"] if is_guarded and MODE == "fast" else FLAGS[MODE]


def extensions() -> list[Extension]:
    if MODE == "pure":
        return []
    from Cython.Build import cythonize

    # A pointer is quicker to index than bytes are, but only bytes have their bounds checked.
    pointers = "const unsigned char*", "unsigned char*"
    padded, writable = ("bytes", "bytearray") if MODE == "checked" else pointers
    typedefs = f"ctypedef {padded} Padded\nctypedef {writable} Writable\n"
    write_if_changed(Path(DECLARED, "padded.pxi"), typedefs)
    for name in INLINED:
        declare_inline(KERNEL.parent / f"{name}.py")
    declarations = sorted(Path("src").rglob("*.pxd"))
    # Cython misses some cimports, and a module built against an old .pxd calls the wrong function.
    for path in declarations:
        made = Path("build", MODE, path.with_suffix(".c"))
        if made.exists() and made.stat().st_mtime < last_change(path):
            made.unlink()
    modules = [
        Extension(
            ".".join(path.with_suffix("").parts[1:]),
            [path.with_suffix(".py").as_posix()],
            extra_compile_args=flags_for(path.with_suffix(".py")),
        )
        for path in declarations
        if path != KERNEL / "native.pxd"  # which only declares what C has
    ]
    # Cython's own support code would otherwise be most of every module, and of the build's time.
    modules.append(Extension(SHARED, [f"src/{SHARED.replace('.', '/')}.c"]))
    directives = {
        "language_level": 3,
        "annotation_typing": False,
        "auto_pickle": False,
        "cdivision": True,
        "infer_types": True,
        "wraparound": False,
        "boundscheck": MODE == "checked",
        "initializedcheck": MODE == "checked",
    }
    return cythonize(
        modules,
        build_dir=f"build/{MODE}",
        include_path=["src", DECLARED],
        compiler_directives=directives,
        shared_utility_qualified_name=SHARED,
        # A process that is not forked would run this file again.
        nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
    )


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing})
