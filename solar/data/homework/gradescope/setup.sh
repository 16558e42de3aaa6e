#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
root=${AUTOGRADER:-/autograder}
export DEBIAN_FRONTEND=noninteractive

# Ubuntu 22.04's own Python is 3.10, which is too old.
python=python3
/usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || python=python3.11

apt-get update
apt-get install -y --no-install-recommends "$python-venv" libgl1 libegl1 libgl1-mesa-dri
"/usr/bin/$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install -r "$root/source/requirements.txt"
