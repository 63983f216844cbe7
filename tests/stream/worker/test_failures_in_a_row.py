from aiokafka.structs import ConsumerRecord, TopicPartition
from hypothesis import given
from hypothesis import strategies as st

from streamlink.articles.errors import Rejected
from streamlink.stream.inputs import Input, Refusal
from streamlink.stream.worker.failures import FailuresInARow


def result(offset, kind):
    record = ConsumerRecord("in", offset % 2, offset, 0, 0, None, b"", None, 0, 0, ())
    return Input(record, refusals=[Refusal(kind, Rejected("", "why"), None)] if kind else [])


def check(failures, inputs):
    return failures.check(inputs, [each.record for each in inputs])


@given(
    st.lists(st.sampled_from([None, "embargoed", "unreadable", "failed", "failed"]), max_size=30),
    st.integers(1, 7),
)
def test_the_halt_resumes_at_the_first_three_failures_in_a_row_whatever_the_batches(kinds, size):
    results = [result(offset, kind) for offset, kind in enumerate(kinds)]
    first = "".join("x" if kind in ("unreadable", "failed") else "." for kind in kinds).find("xxx")
    failures = FailuresInARow(3)
    for start in range(0, len(results), size):
        if halt := check(failures, results[start : start + size]):
            assert halt.succeeded == max(0, first - start)
            assert halt.resume_at == {TopicPartition("in", n % 2): n for n in (first, first + 1)}
            return
    assert first == -1


def test_a_limit_of_zero_never_halts():
    assert check(FailuresInARow(0), [result(offset, "failed") for offset in range(500)]) is None
