from concurrent.futures import ThreadPoolExecutor

from tests.support.stream.kafka import produce


def send(group, *records):
    with ThreadPoolExecutor() as other_thread:  # this one has Playwright's event loop
        other_thread.submit(produce, group.broker, group.topics.input, records).result()
