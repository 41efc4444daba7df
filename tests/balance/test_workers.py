"""The result is the same whoever plays the fights, and whatever befalls them."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

import sim
from sim.balance.fights.workers import Watcher

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these send signals")

RUNS = 60


def outcome(file, rows, **options):
    batch = sim.simulate(file, RUNS, seed=9, heat=True, csv=rows, **options)
    return batch.json(), batch.stages, rows.read_text()


def killing(victims):
    """A watcher that kills one worker, once the work is under way."""

    def progress(done, expected):
        if not killed:
            killed.append(done)
            os.kill(victims()[0], signal.SIGKILL)

    killed = []
    return Watcher(progress, apart=True), killed


def test_a_pool_agrees_with_one_process_though_a_worker_dies(day, tmp_path):
    alone = outcome(day, tmp_path / "a.csv", jobs=1)
    assert outcome(day, tmp_path / "b.csv", jobs=2, watcher=Watcher(apart=True)) == alone
    others = multiprocessing.active_children()
    watcher, killed = killing(lambda: [each.pid for each in multiprocessing.active_children() if each not in others])
    assert outcome(day, tmp_path / "c.csv", jobs=2, watcher=watcher) == alone
    assert killed[0] < RUNS / 2 and multiprocessing.active_children() == others


def test_a_dask_cluster_agrees_though_a_worker_dies(brawl, tmp_path):
    distributed = pytest.importorskip("distributed")
    loaded = sim.load(brawl)
    brawl.unlink()  # workers need no files
    alone = outcome(loaded, tmp_path / "a.csv", jobs=1)
    settings = {"n_workers": 2, "threads_per_worker": 2, "local_directory": tmp_path, "scheduler_port": 0}
    with distributed.LocalCluster(processes=True, host="127.0.0.1", dashboard_address=None, **settings) as cluster:
        address = cluster.scheduler_address
        assert outcome(loaded, tmp_path / "b.csv", scheduler=address) == alone
        watcher, killed = killing(lambda: [each.pid for each in cluster.workers.values()])
        assert outcome(loaded, tmp_path / "c.csv", scheduler=address, watcher=watcher) == alone
        assert killed[0] < RUNS / 2


def test_a_lost_scheduler_leaves_what_was_finished(duel, tmp_path):
    pytest.importorskip("distributed")
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    known, rows = tmp_path / "scheduler.json", tmp_path / "rows.csv"

    def start(*words):
        process = subprocess.Popen([sys.executable, "-m", *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    def await_file(path, process, size=0):
        while process.poll() is None and not (path.exists() and path.stat().st_size > size):
            time.sleep(0.05)

    with ExitStack() as stack:
        scheduler = start("dask", "scheduler", *local, "--port", "0", "--scheduler-file", known)
        await_file(known, scheduler)
        address = json.loads(known.read_text())["address"]
        start("dask", "worker", address, *local, "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path)
        batch = start("sim", "batch", duel(), "--runs", "100000000", "--scheduler", address, "--csv", rows, "--json")
        await_file(rows, batch, size=200)  # more than the header
        scheduler.kill()
        out, err = batch.communicate(timeout=60)
    assert (batch.returncode, err.decode().strip()) == (2, f'the scheduler "{address}" has gone')
    assert json.loads(out)["runs"] == len(rows.read_text().splitlines()) - 1


def test_a_users_tactic_and_its_errors_cross_to_workers(duel):
    def sulk(game, body):
        raise LookupError(f"{body.id} in process {os.getpid()}")

    with pytest.raises(LookupError, match="ana in process") as raised:
        sim.simulate(duel(), 5, tactic=sulk, jobs=1, watcher=Watcher(apart=True))
    assert str(raised.value) != f"ana in process {os.getpid()}"


def test_ctrl_c_prints_what_was_finished(duel, tmp_path):
    rows = tmp_path / "rows.csv"
    words = [sys.executable, "-m", "sim", "batch", duel(), "--runs", "100000000", "--jobs", "2", "--csv", rows]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, process_group=0) as process:
        while process.poll() is None and not (rows.exists() and rows.stat().st_size > 20_000):
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (130, "")
    assert f"Duel: {len(rows.read_text().splitlines()) - 1:,} fights" in out and "Stopped early" in out


def test_a_small_batch_starts_no_pool_and_imports_nothing_heavy(duel):
    heavy = {"pygame", "jinja2", "PIL", "distributed", "rich.progress", "concurrent.futures.process"}
    words = ["batch", str(duel()), "--runs", "3"]
    code = f"import sys, sim.cli; sim.cli.run({words}); print(sys.modules.keys() & {heavy})"
    out = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "3 fights" in out and out.endswith("set()\n")


def test_workers_that_keep_dying_leave_what_was_finished(duel, monkeypatch):
    def fatal(game, body):
        if game.fight == 40:
            os._exit(1)
        return sim.commands.EndTurn()

    monkeypatch.setattr("sim.balance.fights.workers._MOST_LOSSES", 1)  # each costs a new pool
    with pytest.warns(UserWarning, match="the workers died"):
        batch = sim.simulate(duel(), 100, tactic=fatal, jobs=1, watcher=Watcher(apart=True))
    assert batch.interrupted and batch.runs <= 40
