from streamlink.stream.worker.health import Health


def test_loading_may_take_any_time_but_then_health_means_progress():
    now = 0
    health = Health(30, clock=lambda: now)
    now = 1000
    assert (health.why_unhealthy(), health.why_unready()) == (None, "starting")
    health.expect_progress()
    now = 1031
    assert health.why_unhealthy() == "no progress for 31 s"
    health.progressed()
    assert (health.why_unhealthy(), health.why_unready()) == (None, None)
    health.stopping = True
    assert (health.why_unhealthy(), health.why_unready()) == (None, "stopping")
