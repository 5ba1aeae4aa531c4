"""Child processes that never outlive us."""

import os
import signal
import socket
import ssl
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

from ladder import remedies
from ladder.errors import Refusal
from pipelines.processes.tether import GRACE_SECONDS, descendants, kill_all

LOOPBACK = "127.0.0.1"
_LARGEST_LOG = 5_000_000
_system_trust = cache(ssl.create_default_context)  # Too slow to make for each try.


class Child:
    """A Python module, run in a process group of its own.

    One with a log runs in the log's folder, away from any `.env` that Prefect would read.
    """

    def __init__(
        self,
        name: str,
        arguments: Sequence[object],
        environment: Mapping[str, str] | None = None,
        log: Path | None = None,
    ) -> None:
        self.name = name
        self.log = log
        # -P keeps stray modules in the current folder from shadowing ours.
        self._command = [sys.executable, "-P", "-m", "pipelines.processes.tether"]
        self._command += map(str, arguments)
        self._environment = os.environ | dict(environment or {})
        self._process = self._spawn()

    def __enter__(self) -> "Child":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def exit_code(self) -> int | None:
        return self._process.poll()

    def wait(self) -> int:
        return self._process.wait()

    def wait_for(self, url: str, seconds: float = 300) -> None:
        """Wait until the child answers at this address."""
        deadline = time.monotonic() + seconds
        while not answers(url):
            if self.exit_code is not None or time.monotonic() > deadline:
                details = f" See {self.log}." if self.log else ""
                raise Refusal(f"The {self.name} did not start.{details}")
            time.sleep(0.1)

    def restart(self) -> None:
        self.stop()
        self._process = self._spawn()

    def stop(self) -> None:
        assert self._process.stdin is not None
        family = descendants(self._process.pid) if self.exit_code is None else []
        self._process.stdin.close()  # The tether's cue.
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(GRACE_SECONDS)
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        kill_all(family)  # Windows has no groups, and elsewhere a process may have left its own.
        self._process.kill()
        self._process.wait()

    def _spawn(self) -> "subprocess.Popen[bytes]":
        with ExitStack() as stack:
            output = None
            if self.log:
                self.log.parent.mkdir(parents=True, exist_ok=True)
                full = self.log.exists() and self.log.stat().st_size > _LARGEST_LOG
                output = stack.enter_context(self.log.open("wb" if full else "ab"))
            return subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                env=self._environment,
                cwd=self.log.parent if self.log else None,
                start_new_session=True,
            )


def answers(url: str) -> bool:
    """Whether a health check succeeds."""
    return status_of(url, {}) in range(200, 300)


def status_of(url: str, headers: Mapping[str, str]) -> int | None:
    """None if nothing answers. No proxy is asked: these servers are our own."""
    import httpx  # Slow to load, and most commands have no server to ask.

    try:
        with httpx.Client(verify=_system_trust(), trust_env=False, follow_redirects=True) as client:
            return client.get(url, headers=headers, timeout=5).status_code
    except (httpx.HTTPError, httpx.InvalidURL, ValueError):
        return None


def claim_port(host: str, wanted: int | None, server: str, usual: int = 0) -> int:
    """The wanted port or a refusal; with none wanted, the usual one or else any that is free."""
    for port in (usual, 0) if wanted is None else (wanted,):
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            with socket.create_server((host, port), family=family) as listener:
                return int(listener.getsockname()[1])
        except OSError as error:
            problem = error
    reason = os.strerror(problem.errno) if problem.errno and problem.errno > 0 else problem
    raise Refusal(
        f"Cannot listen on {host}, port {wanted or usual}: {reason}. ", remedies.choose_port(server)
    )


def exit_on_sigterm() -> None:
    """Turn `kill` and `docker stop` into an ordinary exit, so that cleanup runs."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
