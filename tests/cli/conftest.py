import os
import sys
from pathlib import Path

import pytest

from tests.processes import free_port


class Cloudflare:
    """The controls of the stand-in in cloudflared.py."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        (folder / "runs").touch()
        self.network("")
        script = Path(__file__).with_name("cloudflared.py")
        self.program(f'exec "{sys.executable}" -I -S "{script}" "$@"')  # it needs no library

    def program(self, script):
        (program := self.folder / "cloudflared").write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)

    def network(self, state):
        (draft := self.folder / "draft").write_text(state)
        draft.replace(self.folder / "network")

    @property
    def runs(self):
        """The process id and the origin of each."""
        return [line.split() for line in (self.folder / "runs").read_text().splitlines()]

    @property
    def address(self):
        return f"https://run-{self.runs[-1][0]}.trycloudflare.com"


@pytest.fixture
def cloudflare(tmp_path, monkeypatch):
    """Puts the stand-in on PATH, and sends every https request to a closed loopback port."""
    cloudflare = Cloudflare(tmp_path / "cloudflare")
    monkeypatch.setenv("CLOUDFLARE", str(cloudflare.folder))
    monkeypatch.setenv("PATH", str(cloudflare.folder), prepend=os.pathsep)
    for case in (str.lower, str.upper):
        monkeypatch.setenv(case("https_proxy"), f"http://127.0.0.1:{free_port()}")
        monkeypatch.setenv(case("no_proxy"), "127.0.0.1")
    return cloudflare
