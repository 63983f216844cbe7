import json
import subprocess
import sys

PROGRAM = """
import logging
from streamlink.stream.monitoring.logs import log_as_json

log_as_json("info")

def log(name, line, at, **extra):
    logger = logging.getLogger(name)
    message = f"at {at}\\n\\ud800"
    record = logger.makeRecord(name, logging.ERROR, name, line, message, (), None, None, extra)
    record.created = 1000 + at
    logger.handle(record)

log("aiokafka.passing", 1, 0)
for second in range(15):
    log("aiokafka.outage", 2, second)
for second in (0, 1):
    log("streamlink.retry", 3, second)
    log("streamlink.event", 4, second, fields={"offset": second})
"""


def test_lines_are_json_and_only_lasting_trouble_is_repeated():
    stderr = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True).stderr
    lines = [json.loads(line) for line in stderr.splitlines()]
    assert [(each["logger"], each["level"], each["message"].split()[1]) for each in lines] == [
        ("aiokafka.outage", "warning", "2"),
        ("aiokafka.outage", "warning", "12"),
        ("streamlink.retry", "error", "0"),
        ("streamlink.event", "error", "0"),
        ("streamlink.event", "error", "1"),
    ]
    assert (lines[-1]["offset"], lines[-1]["time"]) == (1, "1970-01-01T00:16:41.000+00:00")
