from concurrent.futures import ThreadPoolExecutor
from time import sleep

from app.live import cpu_gate
from app.live.cpu_gate import CpuGate


def test_quick_work_runs_one_at_a_time(monkeypatch):
    monkeypatch.setattr(cpu_gate, "_LONGEST_WAIT_SECONDS", 60)
    gate, events = CpuGate(), []

    def work(_):
        with gate.turn():
            events.append("in")
            sleep(0.001)
            events.append("out")

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(work, range(20)))
    assert events == ["in", "out"] * 20


def test_work_that_does_not_end_holds_nobody_up_for_good():
    gate = CpuGate()

    def work():
        with gate.turn():
            return "done"

    with ThreadPoolExecutor(1) as threads, gate.turn():
        assert threads.submit(work).result(timeout=60) == "done"
