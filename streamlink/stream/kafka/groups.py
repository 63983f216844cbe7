"""What the broker knows of a consumer group, asked without joining the group."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import (
    CoordinatorLoadInProgressError,
    CoordinatorNotAvailableError,
    GroupAuthorizationFailedError,
    GroupIdNotFound,
    NoError,
    NotCoordinatorError,
    for_code,
)

_NO_COORDINATOR_YET = (
    CoordinatorLoadInProgressError,
    CoordinatorNotAvailableError,
    NotCoordinatorError,
)

T = TypeVar("T")


async def describe_group(admin: AIOKafkaAdminClient, group: str) -> dict[str, Any]:
    """Kafka's own description, with `state` and `members`."""

    async def describe() -> dict[str, Any]:
        [response] = await admin.describe_consumer_groups([group])
        [described] = response.to_object()["groups"]
        if (error := for_code(described["error_code"])) not in (NoError, GroupIdNotFound):
            raise error(group)
        return dict(described)

    return await _ask_coordinator(group, describe)


async def committed_offsets(admin: AIOKafkaAdminClient, group: str, topic: str) -> dict[int, int]:
    """By partition. Call `describe_group` first: a coordinator that is loading reports none."""
    commits = await _ask_coordinator(group, lambda: admin.list_consumer_group_offsets(group))
    return {
        tp.partition: commit.offset
        for tp, commit in commits.items()
        if tp.topic == topic and commit.offset >= 0
    }


async def _ask_coordinator(group: str, ask: Callable[[], Awaitable[T]]) -> T:
    """Waits for the group's coordinator, which a broker that has just started lacks."""
    try:
        for _ in range(50):
            with suppress(*_NO_COORDINATOR_YET):
                return await ask()
            await asyncio.sleep(0.2)
        return await ask()
    except GroupAuthorizationFailedError as error:
        raise GroupAuthorizationFailedError(group) from error
