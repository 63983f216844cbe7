"""Numbered articles, one in a hundred of them bad, and an audit of what became of them.

The audit reads the topics with Kafka's own console consumer, and imports nothing of the product.
"""

import json
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from tests.support.stream.broker import KAFKA
from tests.support.stream.broker_admin import record_count

_PLACES = ("Paris", "Berlin", "Nairobi", "Tokyo", "Lima", "Canada", "Egypt")
_SYLLABLES = ("ba", "den", "gor", "ka", "lim", "mo", "nur", "pel", "ris", "tav")
_BAD_VALUES = (
    b'{"id": "cut short", "text": "Barack Ob',
    b"\x00\x00\x00\x00\x07\x02\xff\xfeavro",
    b'{"text": 7}',
    b'{"text": "Not yet.", "embargoed": "2999-01-01T00:00:00Z"}',
)


def is_bad(number: int) -> bool:
    return number % 100 == 37


def numbered_text(number: int) -> str:
    name = "".join(_SYLLABLES[int(digit)] for digit in f"{number:03}").title()
    place = _PLACES[number % len(_PLACES)]
    return f"Barack Obama met Anna {name} in {place} on day {number}, officials said."


def numbered_record(number: int) -> dict:
    value = json.dumps({"id": str(number), "text": numbered_text(number)}).encode()
    if is_bad(number):
        value = _BAD_VALUES[number // 100 % len(_BAD_VALUES)]
    return {"key": str(number).encode(), "value": value}


def numbered_records(count: int, start: int = 0) -> Iterator[dict]:
    return map(numbered_record, range(start, start + count))


@dataclass(frozen=True)
class Audit:
    inputs: int
    outputs: int
    dead_letters: int
    repeats: int
    lost: list[int]  # ended as neither
    wrong: list[int]  # ended as the wrong one of the two, or with spans that are not its own

    @property
    def passed(self) -> bool:
        return not self.lost and not self.wrong


def audit(broker: str, input_topic: str, output_topic: str) -> Audit:
    topics = [input_topic, output_topic, f"{output_topic}.dead-letters"]
    inputs, outputs, letters = (Counter() for _ in topics)
    wrong = set()
    for key, _ in console_consume(broker, input_topic, values=False):
        inputs[int(key)] += 1
    for key, value in console_consume(broker, output_topic):
        outputs[int(key)] += 1
        if is_bad(int(key)) or not _slices(json.loads(value), numbered_text(int(key))):
            wrong.add(int(key))
    for key, _ in console_consume(broker, topics[2], values=False):
        letters[int(key)] += 1
    wrong |= {number for number in letters if not is_bad(number)}
    return Audit(
        inputs=len(inputs),
        outputs=len(outputs),
        dead_letters=len(letters),
        repeats=(outputs + letters - inputs).total(),
        lost=sorted(inputs.keys() - outputs.keys() - letters.keys()),
        wrong=sorted(wrong),
    )


def console_consume(broker: str, topic: str, *, values: bool = True) -> Iterator[tuple[str, str]]:
    """The key and value of every record of a topic, as Kafka's console consumer prints them."""
    if not (count := record_count(broker, topic)):
        return
    command = [KAFKA / "tool", "console-consumer", "--bootstrap-server", broker, "--topic", topic]
    command += ["--from-beginning", "--max-messages", str(count), "--timeout-ms", "60000"]
    command += ["--property", "print.key=true", "--property", f"print.value={values}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as tool:
        for line in tool.stdout:
            yield line.decode().rstrip("\n").partition("\t")[::2]


def _slices(record: dict, text: str) -> bool:
    mentions = record["mentions"]
    return bool(mentions) and all(text[m["start"] : m["end"]] == m["text"] for m in mentions)
