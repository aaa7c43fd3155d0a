# /// script
# requires-python = ">=3.11,<3.16"
# dependencies = ["certifi", "wakepy==1.0.0"]
# ///
"""Runs blindpour from this folder, on any system and with the tested versions.

    uv run start.py            the bot
    uv run start.py doctor     or any other command

uv brings a Python and keeps an environment for this script, into which the script installs the rest.
"""

import os
import platform
import site
import subprocess
import sys
import sysconfig
from contextlib import nullcontext
from importlib.util import find_spec
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent
# JAX, which runs the model, is not made for these.
UNSUPPORTED = {("Darwin", "x86_64"): "a Mac with an Intel processor", ("Windows", "ARM64"): "Windows on ARM"}
NEED_NO_DATA = ("analyze", "demo")


def require_supported_computer() -> None:
    if computer := UNSUPPORTED.get((platform.system(), platform.machine())):
        sys.exit(
            f"blindpour cannot run on {computer}, as its statistics library, JAX, is not made for that. "
            "Use a Mac with Apple silicon, or a Windows or Linux computer with an Intel or AMD processor."
        )


def install() -> None:
    """Install whatever is missing. When nothing is, this is instant and needs no network."""
    uv = os.environ.get("UV") or sys.exit("Start this with uv: uv run start.py")
    is_first_start = not find_spec("blindpour")
    if is_first_start:
        print("The first start downloads about 250 MB, which can take a few minutes.", flush=True)
    command = [uv, "pip", "install", "--python", sys.executable, "--constraint", "constraints.txt", "-e", "."]
    if subprocess.run(command if is_first_start else [*command, "--quiet"], cwd=PROGRAM).returncode:
        sys.exit("blindpour could not be installed. Check the network and the disk, and start it again.")
    site.addsitedir(sysconfig.get_path("purelib"))


def data_folder() -> Path:
    """Away from the downloaded folder, which gets replaced and tidied away, unless that has settings."""
    folder = PROGRAM if (PROGRAM / ".env").exists() else Path.home() / "blindpour-data"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def main(arguments: list[str]) -> None:
    require_supported_computer()
    install()

    import certifi
    from wakepy import keep

    from blindpour.bot import cli

    # Python may find no root certificates on a Mac, and too few on a new Windows.
    os.environ.setdefault("SSL_CERT_FILE", certifi.where())
    if arguments[0] not in NEED_NO_DATA:
        os.chdir(data_folder())
    # Everyone scores on a phone, so the laptop would take itself for idle and go to sleep.
    with keep.running(on_fail="pass") if arguments == ["run"] else nullcontext():
        cli.main(arguments, prog_name="blindpour")


if __name__ == "__main__":
    main(sys.argv[1:] or ["run"])
