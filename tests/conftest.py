import gc
import os
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.amounts import IS_FULL, amount
from tests.forking import Forker
from tests.postgres import Postgres
from tests.serving import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=amount(quick=20, full=60),
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=1500)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


@pytest.fixture(scope="session")
def shared():
    """The folder of reference cases and other people's map files, which are not part of the project."""
    folder = os.environ.get("CORNERWISE_SHARED")
    if not folder:
        pytest.skip("CORNERWISE_SHARED does not name the folder of reference cases and sample maps")
    return Path(folder)


@pytest.fixture(scope="session", autouse=True)
def _forked_servers():
    with closing(Forker()) as Server.forker:
        yield


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert running.log.read_text() == ""


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/empty.db"
    return request.getfixturevalue("postgres").new_database()


def pytest_collection_modifyitems(config, items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.slow)
    if not IS_FULL and config.args_source is not pytest.Config.ArgsSource.ARGS and not config.option.markexpr:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_collection_finish():
    # As the server does: what was imported stays, and need not be searched for garbage again and again.
    gc.freeze()
    gc.set_threshold(10_000, 4, 4)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"No test may skip in CI: {report.longrepr[-1]}"
    return report
