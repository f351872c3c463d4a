"""A minimal LSP client for timing a server."""

import json
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from bench.measure import CommandFailed

_MIN_RUNS = 5


def measure_median_milliseconds(action: Callable[[], object], seconds: float, pause: float = 0) -> float:
    """Sleeps for `pause` seconds, untimed, before each run."""
    times: list[float] = []
    end = time.monotonic() + seconds
    while len(times) < _MIN_RUNS or time.monotonic() < end:
        time.sleep(pause)
        start = time.perf_counter()
        action()
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def find_position(text: str, marker: str) -> dict[str, int]:
    """Returns the LSP position after the first occurrence of `marker`."""
    before = text[: text.index(marker) + len(marker)]
    return {"line": before.count("\n"), "character": len(before.rpartition("\n")[2].encode("utf-16-le")) // 2}


class Client:
    """Pulls diagnostics, so that each response is known to describe the latest text."""

    def __init__(self, command: Sequence[str], root: Path, options: object = None) -> None:
        self._name = Path(command[0]).name
        self._server = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self._request_count = 0
        capabilities: dict[str, object] = {"textDocument": {"diagnostic": {}}}
        self.request("initialize", rootUri=root.as_uri(), capabilities=capabilities, initializationOptions=options)
        self.notify("initialized")

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.request("shutdown")
            self.notify("exit")
            self._server.wait(timeout=10)
        finally:
            self._server.kill()

    def notify(self, method: str, **params: object) -> None:
        self._send({"method": method, "params": params})

    def request(self, method: str, **params: object) -> Any:
        self._request_count += 1
        self._send({"id": self._request_count, "method": method, "params": params})
        while "method" in (message := self._receive()):
            if "id" in message:
                self._send({"id": message["id"], "result": None})
        if "error" in message:
            raise CommandFailed(f"{self._name} rejected {method}: {message['error']['message']}")
        return message["result"]

    def open(self, file: Path) -> None:
        document = {"uri": file.as_uri(), "languageId": "swift", "version": 0, "text": file.read_text()}
        self.notify("textDocument/didOpen", textDocument=document)

    def request_document(self, method: str, file: Path, **params: object) -> Any:
        return self.request(f"textDocument/{method}", textDocument={"uri": file.as_uri()}, **params)

    def replace_text(self, file: Path, text: str) -> None:
        self.notify("textDocument/didChange", textDocument={"uri": file.as_uri()}, contentChanges=[{"text": text}])

    def get_cpu_milliseconds(self) -> float:
        """Returns the CPU time of the server's main thread."""
        return int(Path(f"/proc/{self._server.pid}/schedstat").read_text().split()[0]) / 1e6

    def wait_until_idle(self, seconds: float = 0.2) -> None:
        """Returns once the server has used no CPU time for `seconds`."""
        previous = None
        while previous != (previous := self.get_cpu_milliseconds()):
            time.sleep(seconds)

    def get_mebibytes(self, field: str = "VmHWM") -> float:
        """Returns a memory figure of the server and its descendants: by default the peak resident size."""
        total, pending = 0, [str(self._server.pid)]
        while pending:
            process = Path("/proc", pending.pop())
            total += int((process / "status").read_text().partition(f"{field}:")[2].split()[0])
            pending += [child for task in process.glob("task/*/children") for child in task.read_text().split()]
        return total / 1024

    def _send(self, message: dict[str, object]) -> None:
        assert self._server.stdin
        content = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(content), content))
        self._server.stdin.flush()

    def _receive(self) -> Any:
        assert self._server.stdout
        fields = dict(line.lower().split(b":", 1) for line in iter(self._read_header_line, b""))
        if not fields:
            raise CommandFailed(f"{self._name} stopped")
        return json.loads(self._server.stdout.read(int(fields[b"content-length"])))

    def _read_header_line(self) -> bytes:
        assert self._server.stdout
        return bytes(self._server.stdout.readline()).strip()


class EditDriver:
    """Alternately inserts and removes `insertion` at `start`. The insertion must cause the file's only errors."""

    def __init__(self, client: Client, file: Path, start: dict[str, int], insertion: str) -> None:
        self._client, self._file, self._start, self._insertion = client, file, start, insertion
        self._version = 0

    def edit(self) -> None:
        """Returns when the diagnostics show the edit."""
        self._version += 1
        is_invalid = self._version % 2 == 1
        end = {
            **self._start,
            "character": self._start["character"] + (0 if is_invalid else len(self._insertion)),
        }
        self._client.notify(
            "textDocument/didChange",
            textDocument={"uri": self._file.as_uri(), "version": self._version},
            contentChanges=[
                {"range": {"start": self._start, "end": end}, "text": self._insertion if is_invalid else ""}
            ],
        )
        items = self._client.request_document("diagnostic", self._file)["items"]
        if any(item["severity"] == 1 for item in items) != is_invalid:
            raise CommandFailed(f"the diagnostics do not show the edit: {[item['message'] for item in items][:3]}")
