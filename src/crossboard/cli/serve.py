"""`crossboard serve`."""

import signal
import threading
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crossboard.cli.common import Reading, StyleFiles, complain
from crossboard.cli.engine_options import EngineCommand, Settings
from crossboard.errors import EngineError

if TYPE_CHECKING:
    from crossboard.server.site import Site


def serve(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE_OR_FOLDER]...", help="Games to study; else the last ones."),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="With 0, any that is free.")
    ] = 8064,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="With 0.0.0.0, your network can join.")
    ] = "127.0.0.1",
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where a tunnel or a proxy lets guests in.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    games: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Where games are saved as they are played.")
    ] = Path("crossboard-games"),
    opening_list: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Names of openings, as a TSV or an eco.pgn."),
    ] = None,
    command: EngineCommand = None,
    settings: Settings = None,
    *,
    options: Reading,
    style_files: StyleFiles = None,
) -> None:
    """Play and study in your browser: with the computer, at one screen, or with a friend."""
    from crossboard.archive.find.matcher import parse_filters
    from crossboard.live.engine_config import EngineConfig
    from crossboard.server import folder
    from crossboard.server.address import Address, listen, listen_on_ipv6_too
    from crossboard.server.running import Server
    from crossboard.server.searches import Searches
    from crossboard.server.site import Site

    for path in files or ():
        path.stat()  # This raises if the path is not there.
    if settings and command is None:
        raise EngineError("--option is for the engine that --engine names", "engine-option")
    lists = tuple(path.read_bytes() for path in opening_list or ())
    parse_filters({"opening_list": lists})  # This raises if one cannot be read.
    config = None if command is None else EngineConfig.of(command, settings or ())
    with ExitStack() as stack:
        listeners = [stack.enter_context(listen(host, port))]
        address = Address(host, listeners[0].getsockname()[1], public_url)
        if second := listen_on_ipv6_too(address):
            listeners.append(stack.enter_context(second))
        searches = stack.enter_context(closing(Searches(config)))
        key = stack.enter_context(folder.claim(games))
        site = Site(address, key, games, files or (), searches, complain, options, lists)
        redirect = folder.redirect_to(site.owners_url, games)
        page = None if no_browser else stack.enter_context(redirect)
        _stop_on_hangup()
        Server(site, lambda: _announce(site, page)).run(listeners)


def _stop_on_hangup() -> None:
    """As on SIGTERM, for which Uvicorn stops in good order."""
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def _announce(site: "Site", page_to_open: str | None) -> None:
    import webbrowser

    print(f"Open {site.owners_url}")
    print("That link makes a browser the owner's, so keep it to yourself.")
    if site.address.guests_url:
        print(f"Guests come in at {site.address.guests_url}")
    print(f"Games are saved in {site.folder}. Ctrl-C stops the server.", flush=True)
    if page_to_open:  # This takes a thread, since some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=[page_to_open], daemon=True).start()
