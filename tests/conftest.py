from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.support.stream.kafka"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_make_parametrize_id(val, argname):
    """Keep bytes out of the names of tests.

    A gzip or zip header holds the time, and the test processes must all collect the same names.
    """
    return argname if isinstance(val, bytes) else None


def pytest_collection_modifyitems(items):
    """Start the longest files first, so that no process is left running alone at the end."""
    items.sort(key=lambda item: item.path.name not in ("test_faults.py", "test_any_feed.py"))
