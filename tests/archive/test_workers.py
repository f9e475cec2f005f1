import io
import json
import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import time
import warnings
import weakref
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from itertools import count, islice
from multiprocessing.connection import Connection
from multiprocessing.util import Finalize
from unittest.mock import Mock

import distributed
import psutil
import pytest
from archive.samples import ILLEGAL, jsonl, pgn

import crossboard as cb
from crossboard.archive.workers import cluster, pool, unordered
from crossboard.archive.workers.errors import WorkerError
from crossboard.formats.stream import cutting

GAMES = 20_000


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    path = tmp_path_factory.mktemp("workers") / "large.jsonl"
    path.write_bytes((jsonl(99) + ILLEGAL) * (GAMES // 100))
    return path


@pytest.fixture(scope="module")
def expected(large):
    return list(map(cb.check, cb.read(large)))


@pytest.mark.parametrize("jobs", [None, 1, 3])
def test_any_number_of_jobs_gives_the_same_reports(large, expected, jobs):
    assert list(cb.check_all(large, jobs=jobs)) == expected
    assert not multiprocessing.active_children()


def test_each_source_counts_from_zero_even_if_it_is_given_twice(tmp_path):
    path = tmp_path / "a.pgn"
    path.write_bytes(pgn(2))
    with ThreadPoolExecutor(2) as executor:
        reports = cb.check_all([path, path, io.BytesIO(pgn(1))], executor=executor)
        assert [report.index for report in reports] == [0, 1, 0, 1, 0]


def test_a_missing_source_hides_no_game(tmp_path):
    reports = cb.check_all([io.BytesIO(pgn(1)), tmp_path / "missing", io.BytesIO(pgn(1))])
    assert [report.valid for report in islice(reports, 2)] == [True, True]
    with pytest.raises(FileNotFoundError):
        next(reports)


@pytest.mark.parametrize("wrong", [{"level": "all"}, {"jobs": 0}, {"format": "pdf"}])
def test_a_wrong_argument_raises_at_once(wrong):
    with pytest.raises(ValueError):
        cb.check_all([], **wrong)


def test_little_is_read_ahead_and_leaving_stops_the_workers(large):
    with large.open("rb") as file:
        reports = cb.check_all(file, jobs=2)
        assert len(list(islice(reports, 1500))) == 1500
        assert file.tell() <= 10 * cutting.BLOCK_BYTES < large.stat().st_size
        assert len(multiprocessing.active_children()) == 2
        del reports
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_is_a_clear_error(large):
    reports = cb.check_all(large, jobs=2)
    list(islice(reports, 1500))
    multiprocessing.active_children()[0].kill()
    with pytest.raises(WorkerError, match="died"):
        list(reports)
    assert not multiprocessing.active_children()


def die_with_half_of_the_answer_sent(task):
    def send_half(connection, data):
        os.write(connection.fileno(), bytes(data)[:1000])
        if len(data) > 1000:
            os.kill(os.getpid(), signal.SIGKILL)

    if task == 0:
        Connection._send = send_half
    return bytes(10**6)


def test_a_worker_that_dies_while_it_answers_is_a_clear_error():
    with pytest.raises(WorkerError, match="died"):
        list(unordered.map_unordered(die_with_half_of_the_answer_sent, range(9), 2, None))
    assert not multiprocessing.active_children()


def leave_marks(folder, is_endless):
    """One mark shows that the task was unwound, and one that the worker ran its finalizers."""
    Finalize(None, (folder / f"finalized {is_endless}").touch, exitpriority=0)
    try:
        (folder / f"started {is_endless}").touch()
        time.sleep(600 if is_endless else 0)
    finally:
        (folder / f"unwound {is_endless}").touch()


def test_busy_and_idle_workers_both_tidy_up_when_they_are_stopped(tmp_path):
    with pool.local_pool(2) as executor:
        executor.submit(leave_marks, tmp_path, True)
        while not (tmp_path / "started True").exists():
            time.sleep(0.01)
        executor.submit(leave_marks, tmp_path, False).result()
        assert len(list(tmp_path.iterdir())) == 3
    assert len(list(tmp_path.iterdir())) == 6


def be_stopped_during_a_finalizer():
    weakref.finalize(set(), signal.raise_signal, signal.SIGTERM)
    time.sleep(20)


def test_a_signal_that_reaches_a_worker_during_a_finalizer_is_not_lost(capfd):
    with pool.local_pool(2) as executor, pytest.raises(BrokenExecutor):
        executor.submit(be_stopped_during_a_finalizer).result(10)
    assert capfd.readouterr().err == ""


def test_workers_do_not_outlive_a_parent_that_is_killed():
    script = """if True:
        import time
        from crossboard.archive.workers.pool import local_pool
        with local_pool(2) as pool:
            pool.submit(time.sleep, 600)
            print(pool.submit(abs, 1).result(), flush=True)
            time.sleep(600)"""
    with psutil.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        assert len(parent.children()) == 2
        parent.kill()
        # The workers hold the pipe open for as long as they live.
        assert parent.communicate(timeout=120)[0] == b""


def test_a_program_with_threads_is_not_warned_of_fork(monkeypatch):
    def fork_as_newer_pythons_do(fork=os.fork):
        message = "This process (pid=1) is multi-threaded, use of fork() may lead to deadlocks"
        warnings.warn(message, DeprecationWarning, stacklevel=1)
        return fork()

    monkeypatch.setattr(os, "fork", fork_as_newer_pythons_do)
    with warnings.catch_warnings(action="error"), pool.local_pool(2) as executor:
        assert executor.submit(os.getpid).result() != os.getpid()


def test_a_system_with_no_semaphores_does_the_work_in_one_process(large, expected, monkeypatch):
    monkeypatch.setattr(pool._CONTEXT, "Lock", Mock(side_effect=OSError), raising=False)
    assert list(cb.check_all(large, jobs=2)) == expected


def test_workers_learn_the_users_styles(tmp_path):
    (tmp_path / "club.toml").write_text('name = "club"\nletter = "C"\ninherits = "chess"\n')
    sides = {"first": {"style": "CLUB"}, "second": {"style": "club"}}
    (tmp_path / "a.pcn").write_text(json.dumps({**json.loads(jsonl(1)), "sides": sides}))
    # In a process of its own, since a style that is loaded stays loaded.
    script = """if True:
        import concurrent.futures, multiprocessing, crossboard as cb
        cb.load_style("club.toml")
        pool = concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        print(next(cb.check_all("a.pcn", executor=pool)).passed)"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path) == b"rules\n"


def test_a_dask_worker_is_killed_and_no_game_is_lost_or_doubled(large, expected):
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, **options) as local,
        distributed.Client(local, set_as_default=False) as client,
    ):
        workers = client.run(os.getpid)
        command = [sys.executable, "-m", "crossboard", "check", "--json", large]
        command += ["--scheduler", local.scheduler_address]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            lines = list(islice(process.stdout, 2000))
            os.kill(next(iter(workers.values())), signal.SIGKILL)
            lines += process.stdout
            assert (process.stderr.read(), process.wait()) == (b"", 1)
        assert client.run(os.getpid) != workers
    assert list(map(json.loads, lines)) == [report.to_dict() for report in expected]


def test_what_dask_recovers_from_is_not_printed():
    script = """if True:
        import logging, sys
        from crossboard.archive.workers.cluster import dask_workers
        with dask_workers(sys.argv[1], None):
            for name in "distributed", "distributed.client", "distributed.core":
                logging.getLogger(name).error("rescheduling")"""
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as local:
        command = [sys.executable, "-c", script, local.scheduler_address]
        assert subprocess.run(command, capture_output=True, check=True).stderr == b""


def test_a_scheduler_that_does_not_answer_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(WorkerError, match="no Dask scheduler answers"):
            cluster.dask_workers(address, None).__enter__()


@pytest.fixture
def in_this_process():
    options = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp"}
    with distributed.LocalCluster(n_workers=1, processes=False, **options) as local:
        yield local


def test_a_cluster_that_loses_its_last_worker_is_a_clear_error(in_this_process, monkeypatch):
    with cluster.dask_workers(in_this_process.scheduler_address, None) as workers:
        assert workers.executor.submit(abs, -1).result() == 1
        in_this_process.scale(0)
        in_this_process.sync(in_this_process._correct_state)
        waiting = workers.executor.submit(abs, -2)
        monkeypatch.setattr(cluster, "monotonic", count(step=100).__next__)
        with pytest.raises(WorkerError, match="has no workers"):
            waiting.result()


def test_a_scheduler_that_is_lost_is_a_clear_error(in_this_process, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 2)
    with cluster.dask_workers(in_this_process.scheduler_address, None) as workers:
        in_this_process.close()
        with pytest.raises(WorkerError, match="was lost"):
            workers.executor.submit(abs, -1).result()


@pytest.mark.parametrize(
    ("theirs", "words"), [("0.0.1", "has crossboard 0.0.1"), (ImportError(), "has no crossboard")]
)
def test_a_worker_with_another_version_is_named(theirs, words):
    client = Mock()
    client.run.return_value = {"tcp://a": theirs}
    with pytest.raises(WorkerError, match=f"tcp://a {words}; install {cb.__version__}"):
        cluster._require_same_version(client)


def test_workers_that_are_spawned_as_outside_linux_give_the_same(large, expected, monkeypatch):
    monkeypatch.setattr(pool, "_CONTEXT", multiprocessing.get_context("spawn"))
    assert list(cb.check_all(large, jobs=2)) == expected
    assert sorted(unordered.map_unordered(abs, range(-4, 0), 2, None)) == [1, 2, 3, 4]
    assert not multiprocessing.active_children()
