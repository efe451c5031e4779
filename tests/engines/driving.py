"""What the tour does in a browser, whichever protocol carries it."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.fonts import own_fonts
from tests.support.server import wait_until

WIDTH, HEIGHT = 1366, 900
PATIENCE_SECONDS = 30


@contextmanager
def running(command, folder, **environment):
    """A program with `folder` as its home, and none of the user's session. Yields its log."""
    log_path = folder / f"{Path(command[0]).name}.log"
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), **environment}
    environment |= own_fonts(folder)
    with log_path.open("wb") as log:
        process = subprocess.Popen(
            command, env=environment, stdout=log, stderr=log, start_new_session=True
        )
    try:
        yield lambda: log_path.read_text(encoding="utf-8", errors="replace")
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class Browser:
    """An engine adds `visit`, `evaluate` and `perform`."""

    def wait_for(self, selector, expression, what):
        """The first truthy value of an expression about `it`, the first match that is in view."""
        matches = f"[...document.querySelectorAll({json.dumps(selector)})]"
        script = f"((it) => it && ({expression}))({matches}.find((one) => one.offsetWidth))"
        return wait_until(lambda: self.evaluate(script), f"{selector} {what}", PATIENCE_SECONDS)

    def text(self, selector):
        return self.wait_for(selector, "it.textContent.trim()", "has text")

    def expect_text(self, selector, text):
        self.wait_for(selector, f"it.textContent.includes({json.dumps(text)})", f"says {text}")

    def click(self, selector):
        """With a real pointer, once the page has loaded and nothing lies over the target."""
        spot = """(() => {
          it.scrollIntoView({block: "center", behavior: "instant"});
          const box = it.getBoundingClientRect();
          const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
          const isReady = document.readyState === "complete" && !it.disabled;
          return isReady && it.contains(document.elementFromPoint(x, y)) && {x, y};
        })()"""
        actions = [{"type": "pointerMove", **self.wait_for(selector, spot, "can be clicked")}]
        actions += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.perform([{"type": "pointer", "id": "mouse", "actions": actions}])

    def press(self, selector):
        """A click that stays on the page. One that a shift of the layout made miss is repeated."""
        hit = f"event.target.closest({json.dumps(selector)}) && (window.isHit = true)"
        self.evaluate(f"(isHit = false, addEventListener('click', (event) => {hit}, true), true)")
        wait_until(lambda: self.click(selector) or self.evaluate("isHit"), f"{selector} is hit")

    def fill(self, selector, text):
        self.click(selector)
        self.evaluate("document.activeElement.select()")
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.perform([{"type": "key", "id": "keyboard", "actions": keys}])
        self.wait_for(selector, f"it.value === {json.dumps(text)}", f"holds {text}")
