"""The play session: its state, and what the running game prints. It runs no Verse; a test plays the game."""

import uuid
from collections import deque
from datetime import UTC, datetime
from typing import Any

from engine.runtime import log

KEPT = 2000
MOST_CHARACTERS = 16_384


class Play:
    def __init__(self) -> None:
        self.session = "Disconnected"
        self.game = "Unconnected"
        # How long an action takes, and how the next one ends: Completed, Failed, StillRunning or an error's text.
        self.frames = 6
        self.outcome = "Completed"
        # The next action works, and its tool ends with this error all the same.
        self.stray_error = ""
        # Where the game's output goes.
        self.logged = True
        self.listed = True
        self.requests: list[dict[str, Any]] = []
        # Rises with each stop, which ends the actions under way.
        self.generation = 0
        self.run_id = str(uuid.uuid4())
        self.sequence = 0
        self.output: deque[dict[str, Any]] = deque(maxlen=KEPT)

    def stop(self) -> None:
        self.session, self.game = "Disconnected", "Unconnected"
        self.generation += 1

    def print(self, text: str, file: str, line: int, channel: str, severity: str) -> None:
        self.capture(text, file, line, channel, severity)
        if self.logged:
            log("LogVerse", f"{channel}: {text}", severity if severity in ("Warning", "Error") else "")

    def runtime_error(self, text: str) -> None:
        self.capture(text, "", 0, "VerseRuntime", "Error")
        if self.logged:
            log("LogVerse", f"VerseRuntimeErrors: Verse unrecoverable error: {text}", "Error")

    def capture(self, text: str, file: str, line: int, channel: str, severity: str) -> None:
        if self.game != "Running":
            raise RuntimeError("no game is running")
        if not self.listed:
            return
        self.sequence += 1
        self.output.append(
            {
                "sequence": self.sequence,
                "timestamp": datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
                "severity": severity,
                "channel": channel,
                "message": text if len(text) <= MOST_CHARACTERS else f"{text[:MOST_CHARACTERS]} [truncated]",
                "sourceFile": file,
                "sourceLine": line,
            }
        )


play = Play()
