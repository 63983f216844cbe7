from streamlink.stream.worker.health import Health


def test_loading_may_take_any_time_but_then_health_means_progress():
    now = 0
    health = Health(30, clock=lambda: now)
    now = 1000
    assert (health.why_unhealthy(), health.why_unready()) == (None, "starting")
    health.expect_progress()
    now = 1031
    health.probed_kafka(None)
    assert health.why_unhealthy() == "no progress for 31 s"
    health.progressed()
    assert (health.why_unhealthy(), health.why_unready()) == (None, None)
    health.stopping = True
    assert (health.why_unhealthy(), health.why_unready()) == (None, "stopping")


def test_an_outage_fails_only_readiness_and_a_worker_that_does_not_resume_fails_both():
    now = 0
    health = Health(30, clock=lambda: now)
    health.progressed()
    now = 40  # the probe has not come back yet
    assert (health.why_unhealthy(), health.why_unready()) == (None, "no progress for 40 s")
    health.probed_kafka("it is down")
    assert (health.why_unhealthy(), health.why_unready()) == (None, "waiting for Kafka: it is down")
    now = 600
    health.probed_kafka(None)
    assert health.why_unhealthy() is None
    now = 631
    health.probed_kafka(None)
    assert health.why_unhealthy() == health.why_unready() == "no progress for 631 s"
