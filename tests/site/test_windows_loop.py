"""asyncio's own code for serving on Windows, over a stand-in for the system's completion ports."""

import asyncio
import socket
import time
from asyncio.proactor_events import BaseProactorEventLoop
from concurrent.futures import ThreadPoolExecutor

import pytest

from quizapp.server.windows_loop import accept_next


def reset_during_accept():
    error = OSError(22, "The specified network name is no longer available")
    error.winerror = 64
    return error


class Ports:
    """Its accepts fail as they are told to, and the next one waits for ever."""

    def __init__(self, failures):
        self.failures, self.waiting = failures, None

    def set_loop(self, loop):
        self.loop = loop

    def accept(self, listener):
        future = self.loop.create_future()
        if self.failures:
            future.set_exception(self.failures.pop())
        else:
            self.waiting = future
        return future

    def select(self, timeout):
        time.sleep(min(timeout or 0, 0.01))
        return []

    def _stop_serving(self, listener):
        pass

    def close(self):
        pass


class MendedPorts(Ports):
    def accept(self, listener):
        return asyncio.ensure_future(accept_next(super().accept, listener))


def goes_on_listening(ports):
    async def serve():
        with socket.create_server(("127.0.0.1", 0)) as listener:
            server = await asyncio.get_running_loop().create_server(asyncio.Protocol, sock=listener)
            while not ports.waiting and listener.fileno() != -1:
                await asyncio.sleep(0)
            is_listening = listener.fileno() != -1
            server.close()
            return is_listening

    def run():
        with asyncio.Runner(loop_factory=lambda: BaseProactorEventLoop(ports)) as runner:
            return runner.run(serve())

    # In a thread, because the browser tests keep an event loop in this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result()


@pytest.mark.parametrize("failure", [reset_during_accept(), ConnectionResetError(), OSError(105, "No buffer space")])
def test_a_failed_accept_does_not_close_the_listener(failure):
    ports = MendedPorts([failure] * 3)
    assert goes_on_listening(ports)
    assert not ports.failures and ports.waiting.cancelled()
