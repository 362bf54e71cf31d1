"""This process's one channel. It is in a group for each campaign that has a page open here."""

import asyncio
import logging

from channels.layers import BaseChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)

_loop: asyncio.AbstractEventLoop | None = None


def layer() -> BaseChannelLayer:
    found = get_channel_layer()
    assert found is not None
    return found


def group(campaign_id: str) -> str:
    return f"campaign.{campaign_id}"


def use_loop(loop: asyncio.AbstractEventLoop) -> None:
    global _loop
    _loop = loop


def announce(campaign_id: str, revision: int) -> None:
    """Tell every process that a campaign has moved on. Safe from any thread, and never waits.

    Outside a server there is no loop to send on. A running server's heartbeat finds such changes, and lost ones.
    """
    if _loop is not None and not _loop.is_closed():
        asyncio.run_coroutine_threadsafe(_send(campaign_id, revision), _loop)


async def _send(campaign_id: str, revision: int) -> None:
    try:
        await layer().group_send(group(campaign_id), {"type": "moved", "campaign": campaign_id, "revision": revision})
    except Exception as error:
        logger.warning("Pages will catch up at the next heartbeat, since the channel layer failed: %r", error)
