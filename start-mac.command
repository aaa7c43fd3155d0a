#!/bin/sh
# Double-click this on a Mac. It installs uv if that is missing, and then runs: uv run start.py
cd "$(dirname "$0")" || exit

# Unlike uname, this also tells the truth in a terminal that runs under Rosetta.
if [ "$(sysctl -n hw.optional.arm64 2>/dev/null)" != 1 ]; then
  echo "blindpour cannot run on a Mac with an Intel processor, as its statistics library, JAX, is not made for that."
  exit 1
fi

PATH="$PATH:$HOME/.local/bin"
if ! command -v uv >/dev/null; then
  echo "blindpour needs uv, a free program from astral.sh that fetches Python and the libraries."
  echo "Press Enter to install it for your user, or close this window."
  read -r _ || exit
  curl -LsSf https://astral.sh/uv/install.sh | sh
fi
exec uv run start.py "$@"
