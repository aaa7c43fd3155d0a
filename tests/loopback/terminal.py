"""A terminal window with `blindpour run` in it."""

import os
from contextlib import suppress

from tests.loopback.world import until


class Terminal:
    def __init__(self, bot):
        self._window, device = os.openpty()
        os.set_blocking(self._window, False)
        self._shown, self._read_to = b"", 0
        # Tests that run under nohup would pass it on, and the bot would outlive its window.
        heed_hangups = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)"
        bot.setup = f"import os; os.login_tty(0)\n{heed_hangups}\n{bot.setup}"
        bot.launch("run", stdin=device, stdout=device, stderr=device)
        self._device = device  # kept open, or the window would hang up before the bot has it

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        if self._window is not None:
            os.close(self._device)
            os.close(self._window)
        self._window = None

    @property
    def text(self):
        with suppress(BlockingIOError):
            while chunk := os.read(self._window, 4096):
                self._shown += chunk
        return self._shown.decode()

    async def shows(self, words):
        """Wait for these words to appear, and return all that is new up to them."""
        start = self._read_to
        await until(lambda: words in self.text[start:])
        self._read_to = self.text.index(words, start) + len(words)
        return self.text[start : self._read_to]

    def type(self, keys):
        os.write(self._window, keys.encode())
