import asyncio

import pytest

from blindpour.fairness import FairQueue, current_server
from blindpour.refusal import Refusal


async def test_servers_take_turns_and_one_that_asks_too_much_is_refused_alone():
    queue, order, go = FairQueue(most=4), [], asyncio.Event()

    async def job(server_id, user_id=None):
        current_server.set(server_id)
        async with queue.turn(user_id):
            await go.wait()
            order.append(server_id)

    jobs = [asyncio.create_task(job(*who)) for who in [(1,), (1,), (1,), (1,), (2, 7), (2, 8), (3, 7)]]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="a lot of work waiting"):
        await job(1)
    with pytest.raises(Refusal, match="your last request"):
        await job(2, 7)
    jobs.pop(1).cancel()
    go.set()
    await asyncio.gather(*jobs)
    assert order == [1, 2, 3, 1, 2, 1] and queue.is_idle
    await job(2, 7)
