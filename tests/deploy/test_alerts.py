import subprocess
from pathlib import Path

import yaml

from tests.support.programs import ROOT, need

PROMETHEUS = ROOT / "deploy/prometheus"
CASES = Path(__file__).with_name("alert_cases.yml")


def promtool(*arguments):
    done = subprocess.run([need("promtool", "--version"), *arguments], capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()


def test_promtool_accepts_the_configuration_and_the_alerts_fire_as_they_should():
    promtool("check", "config", "--syntax-only", PROMETHEUS / "prometheus.yml")
    promtool("test", "rules", CASES)


def test_every_alert_is_seen_firing_and_is_in_the_runbook():
    [rules] = yaml.safe_load((PROMETHEUS / "alerts.yml").read_text())["groups"]
    alerts = {rule["alert"] for rule in rules["rules"]}
    tests = yaml.safe_load(CASES.read_text())["tests"]
    cases = [case for test in tests for case in test.get("alert_rule_test", [])]
    assert alerts == {case["alertname"] for case in cases if case.get("exp_alerts")}
    runbook = (ROOT / "docs/reference/metrics.md").read_text()
    assert [alert for alert in alerts if alert not in runbook] == []
