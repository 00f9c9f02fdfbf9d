"""What every package's tests share: seeded property tests, and skips that CI does not allow."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _keep_out_of_the_users_folders(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        # Downloaded voices are large, and stay where they are.
        patch.setenv("HF_HOME", os.environ.get("HF_HOME", str(Path.home() / ".cache/huggingface")))
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp().parent / "ai-rpg-engine-cache"))
        patch.setenv("AI_RPG_ENGINE_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of real exports and outside checkers, which is not ours to commit."""
    folder = Path(__file__).resolve().parent.parent / "shared"
    if not (folder / "packs").is_dir():
        pytest.skip("needs the folder ../shared, with real World Forge exports and the wire tools")
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI must run every test, but this one was skipped: {report.longrepr[-1]}"
    return report
