import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.filter_too_much],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _never_the_users_own_campaigns(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TABLEWRIGHT_DATA", str(tmp_path_factory.mktemp("default-data")))
        yield
