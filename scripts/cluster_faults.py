"""Convert an archive on a Dask cluster of two hosts, and break the cluster in the middle.

The hosts are network namespaces, so it needs Linux, root and iproute2. The far one cannot see the
archive. It takes about five minutes; name some of the trials to run only those.
"""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from crossboard.cli.signals import exit_on_signals

ADDRESSES = {"near": "192.0.2.1", "far": "192.0.2.2"}
EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "club.pgn"
ARCHIVE_BYTES = 10 * 2**20
MOST_SECONDS = 240


class Hosts:
    def __init__(self, stack: ExitStack, folder: Path) -> None:
        self._stack, self._folder = stack, folder
        self._names = {host: f"crossboard-{os.getpid()}-{host}" for host in ADDRESSES}
        for name in self._names.values():
            ip("netns", "add", name)
            stack.callback(ip, "netns", "delete", name)
        near, far = self._names.values()
        ip("-n", near, "link", "add", "wire", "type", "veth", "peer", "name", "wire", "netns", far)
        for host, name in self._names.items():
            ip("-n", name, "address", "add", f"{ADDRESSES[host]}/24", "dev", "wire")
            for link in "lo", "wire":
                ip("-n", name, "link", "set", link, "up")

    def start(self, host: str, *arguments: object, **options: object) -> subprocess.Popen:
        """Runs a module. `ip netns exec` gives each program its own mounts."""
        hide = f"mount -t tmpfs none {self._folder} && " * (host == "far")
        command = ["ip", "netns", "exec", self._names[host], "sh", "-c", hide + 'exec "$@"', "sh"]
        command += [sys.executable, "-m", *map(str, arguments)]
        process = subprocess.Popen(command, start_new_session=True, **options)
        self._stack.callback(kill, process)
        return process

    def cut_wire(self) -> None:
        """Packets vanish, as when a machine loses power: no connection is closed."""
        ip("-n", self._names["far"], "address", "flush", "dev", "wire")


class Cluster(NamedTuple):
    hosts: Hosts
    scheduler: subprocess.Popen
    workers: list[subprocess.Popen]


class Trial(NamedTuple):
    """With no `complaint`, the run must give what one process does."""

    scheduler_host: str
    fault: Callable[[Cluster], object]
    complaint: str = ""


TRIALS = {
    "no-fault": Trial("near", lambda _: None),
    "worker-killed": Trial("near", lambda cluster: kill(cluster.workers[1])),
    "worker-cut-off": Trial("near", lambda cluster: cluster.hosts.cut_wire()),
    "workers-killed": Trial("near", lambda cluster: [*map(kill, cluster.workers)], "no workers"),
    "scheduler-killed": Trial("far", lambda cluster: kill(cluster.scheduler), "was lost"),
    "scheduler-cut-off": Trial("far", lambda cluster: cluster.hosts.cut_wire(), "was lost"),
    "scheduler-frozen": Trial(
        "far", lambda cluster: cluster.scheduler.send_signal(signal.SIGSTOP), "was lost"
    ),
}


def ip(*arguments: str) -> None:
    subprocess.run(["ip", *arguments], check=True)


def kill(process: subprocess.Popen) -> None:
    if process.poll() is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def wait_for(words: str, process: subprocess.Popen) -> None:
    if not any(words in line for line in process.stderr):
        sys.exit(f"{process.args} ended before it said {words!r}")
    process.stderr.close()


@contextmanager
def running_cluster(scheduler_host: str, folder: Path) -> Iterator[tuple[Cluster, str]]:
    address = f"tcp://{ADDRESSES[scheduler_host]}:8786"
    log = {"stderr": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        hosts = Hosts(stack, folder)

        def dask(host: str, *arguments: object) -> subprocess.Popen:
            where = "--host", ADDRESSES[host], "--no-dashboard"
            return hosts.start(host, "dask", *arguments, *where, **log)

        scheduler = dask(scheduler_host, "scheduler")
        alone = "--nthreads", 1, "--no-nanny"
        workers = [dask(host, "worker", address, *alone) for host in ADDRESSES]
        wait_for("Scheduler at", scheduler)
        for worker in workers:
            wait_for("Registered to", worker)
        yield Cluster(hosts, scheduler, workers), address


def passes(name: str, archive: Path, expected: bytes) -> bool:
    trial = TRIALS[name]
    (folder := archive.with_name(name)).mkdir()
    with running_cluster(trial.scheduler_host, archive.parent) as (cluster, address):
        command = "crossboard", "convert", archive, "-o", folder / "a.pgn", "--scheduler", address
        run = cluster.hosts.start("near", *command, stderr=subprocess.PIPE, text=True)
        while run.poll() is None and not any(each.stat().st_size for each in folder.iterdir()):
            time.sleep(0.05)
        was_running, start = run.poll() is None, time.monotonic()
        trial.fault(cluster)
        try:
            said = run.communicate(timeout=MOST_SECONDS)[1]
        except subprocess.TimeoutExpired:
            said = "it hangs"
    written = [path.read_bytes() for path in folder.iterdir()]
    if trial.complaint:
        is_right = (run.returncode, written, said.count("\n")) == (2, [], 1)
    else:
        is_right = (run.returncode, written, said) == (0, [expected], "")
    is_right &= was_running and trial.complaint in said
    verdict = "ok" if is_right else "FAILED"
    print(f"{name}: {verdict} after {time.monotonic() - start:.0f} s", said.strip(), flush=True)
    return is_right


def main() -> bool:
    exit_on_signals()  # so that the namespaces are deleted
    with TemporaryDirectory() as folder:
        archive, games = Path(folder, "games.pgn"), EXAMPLE.read_bytes() + b"\n"
        archive.write_bytes(games * (ARCHIVE_BYTES // len(games)))
        alone = [sys.executable, "-m", "crossboard", "convert", archive, "--to", "pgn", "-j", "1"]
        expected = subprocess.check_output(alone)
        verdicts = [passes(name, archive, expected) for name in sys.argv[1:] or TRIALS]
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())
