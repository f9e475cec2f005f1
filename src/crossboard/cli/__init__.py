"""The command line: arguments and printing."""

import errno
import gc
import os
import sys
import warnings
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Annotated

import typer

from crossboard import __version__
from crossboard.cli.common import CANNOT_RUN, complain
from crossboard.cli.groups import with_groups
from crossboard.cli.signals import exit_on_signals
from crossboard.errors import CrossboardError, NetworkWarning
from crossboard.kernel.native import COMPILED

INTERRUPTED = 130
PIPE_CLOSED = 141

# Each command is a function of its name in a module, and has a heading in the help.
COMMANDS = {
    "serve": ("serve", "Play and study"),
    "play": ("play", "Play and study"),
    "show": ("show", "Play and study"),
    "analyse": ("analyse", "Play and study"),
    "check": ("check", "Files of games"),
    "convert": ("convert", "Files of games"),
    "find": ("find", "Files of games"),
    "openings": ("openings", "Files of games"),
    "report": ("report", "Files of games"),
    "puzzles": ("puzzles", "Files of games"),
    "arrays": ("arrays", "Files of games"),
    "styles": ("styles", "Rules"),
    "moves": ("positions", "Rules"),
    "perft": ("positions", "Rules"),
    "balance": ("balance", "Rules"),
    "engine": ("engine", "Engines"),
    "arena": ("arena", "Engines"),
    "train": ("train", "Engines"),
}
_TAKE_A_POSITION = "show", "moves", "perft"
# A FEEN may start with a minus, which is then no option.
_LEADING_MINUS = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


def _app(wanted: str | None = None) -> typer.Typer:
    """With only the command that is wanted, if it is known, since each takes time to set up."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        module, heading = COMMANDS[name]
        command = getattr(import_module(f"{__name__}.{module}"), name)
        settings = _LEADING_MINUS if name in _TAKE_A_POSITION else None
        app.command(name, context_settings=settings, rich_help_panel=heading)(with_groups(command))
    return app


def __getattr__(name: str) -> typer.Typer:
    """`app` has every command."""
    if name != "app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _app()


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"crossboard {__version__} ({'compiled' if COMPILED else 'interpreted'} kernel)")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Play, study, referee and convert chess, shogi, xiangqi, makruk, and games between them."""


def _prepare_streams() -> None:
    # Windows gives a pipe or a file the local code page, which lacks the pieces and most names.
    is_utf8 = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
    for stream in sys.stdout, sys.stderr:
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8" if is_utf8 else None, errors="backslashreplace")


def _is_closed_pipe(error: OSError) -> bool:
    is_as_on_windows = error.errno == errno.EINVAL and not error.filename
    return error.errno == errno.EPIPE or (sys.platform == "win32" and is_as_on_windows)


def _show_warning(usual: Callable[..., None], message: Warning | str, *more: object) -> None:
    """Python's way shows a line of our source, which is no use to a player."""
    if isinstance(message, NetworkWarning):
        complain(str(message))
    else:
        usual(message, *more)


def main() -> None:
    gc.set_threshold(10_000)  # By default, half the time for a large game goes on collecting.
    exit_on_signals()
    _prepare_streams()
    warnings.showwarning = partial(_show_warning, warnings.showwarning)
    try:
        try:
            _app(next(iter(sys.argv[1:]), None))(prog_name="crossboard")
        except SystemExit as leaving:
            # Typer gives a closed pipe the status that means an invalid game.
            if isinstance(leaving.__context__, BrokenPipeError):
                raise leaving.__context__ from None
            raise
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except CrossboardError as error:
        complain(str(error))
        sys.exit(CANNOT_RUN)
    except OSError as error:
        # Python would try to flush once more on its way out, and fail with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if _is_closed_pipe(error):
            sys.exit(PIPE_CLOSED)
        complain(
            f"{error.filename}: {error.strerror}"
            if error.filename
            else error.strerror or str(error)
        )
        sys.exit(CANNOT_RUN)
