"""Settings and fixtures for all the tests."""

import os

import hypothesis
import pytest
import uvloop

pytest.register_assert_rewrite("support", "venue")

hypothesis.settings.register_profile(
    "fracas", derandomize=True, deadline=None, suppress_health_check=[hypothesis.HealthCheck.too_slow]
)
hypothesis.settings.load_profile("fracas")


def pytest_asyncio_loop_factories(config, item):
    """The loop that the server really runs on."""
    return {"uvloop": uvloop.new_event_loop}


@pytest.fixture(scope="session")
def warm_cache():
    """Compile the rules of tanks beforehand, so that no test's clock runs while that happens."""
    from fracas_games.game import find_game
    from fracas_server.table import prepare

    prepare(find_game("tanks"))


@pytest.fixture
async def venue(warm_cache):
    """A server in this process. See `venue.py`."""
    from venue import open_venue

    async with open_venue() as opened:
        yield opened


def _forbid_skipping(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _forbid_skipping((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _forbid_skipping((yield))
