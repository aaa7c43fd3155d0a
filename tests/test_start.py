"""The ways in for a host with a downloaded folder. Nothing is installed here: uv is a stand-in."""

import os
import subprocess
from pathlib import Path

import pytest

import start

needs_a_shell = pytest.mark.skipif(os.name == "nt", reason="runs the Mac's shell script")


@pytest.mark.parametrize(
    ("system", "machine", "named"), [("Darwin", "x86_64", "Intel"), ("Windows", "ARM64", "Windows on ARM")]
)
def test_a_computer_that_jax_lacks_is_told_so_before_anything_is_installed(
    monkeypatch, system, machine, named
):
    monkeypatch.setattr("platform.system", lambda: system)
    monkeypatch.setattr("platform.machine", lambda: machine)
    monkeypatch.setattr(start, "install", pytest.fail)
    with pytest.raises(SystemExit, match=f"cannot run on .*{named}"):
        start.main(["run"])


def test_a_newer_download_finds_the_same_data_and_a_checkout_with_settings_keeps_its_own(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    for download in (tmp_path / "blindpour", tmp_path / "blindpour (1)"):
        download.mkdir()
        monkeypatch.setattr(start, "PROGRAM", download)
        assert start.data_folder() == tmp_path / "blindpour-data"
    (download / ".env").touch()
    assert start.data_folder() == download


@pytest.fixture
def double_click(tmp_path):
    """Runs the Mac's file where the only programs are those given, as shell code."""

    def run(typed="", **programs):
        for name, code in {"dirname": 'echo "${1%/*}"', **programs}.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{code}\n")
            (tmp_path / name).chmod(0o755)
        env = {"PATH": str(tmp_path), "HOME": str(tmp_path)}
        command = [start.PROGRAM / "start-mac.command"]
        return subprocess.run(
            command, input=typed, env=env, cwd=tmp_path, capture_output=True, text=True
        ).stdout

    return run


@needs_a_shell
def test_the_macs_file_starts_from_its_own_folder_and_downloads_nothing_unasked(double_click):
    assert double_click(sysctl="exit 1").startswith("blindpour cannot run on a Mac with an Intel processor")
    assert double_click(sysctl="echo 1", curl="echo fetched >fetched").endswith("close this window.\n")
    assert not (start.PROGRAM / "fetched").exists()
    assert double_click(uv='echo "$PWD" "$@"') == f"{start.PROGRAM} run start.py\n"
