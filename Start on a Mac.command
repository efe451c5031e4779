#!/bin/sh
# Double-click this file to start Blind Up. It finds Python, and leaves the rest to run.py.

stay_open() {
  printf '\nPress Return to close. '
  read -r _
  exit 1
}

# The one from python.org, even where its installer has not put it on the path.
PATH=/Library/Frameworks/Python.framework/Versions/Current/bin:$PATH
python=$(command -v python3)
# A Mac's own is too old, or only offers to download Apple's developer tools.
if [ -z "$python" ] || [ "$(uname) $python" = "Darwin /usr/bin/python3" ]; then
  echo "Blind Up needs Python, which is free. Get it from https://www.python.org/downloads/"
  echo "Install it, and then double-click this file again."
  stay_open
fi
"$python" "$(dirname "$0")/run.py" "$@" || stay_open
