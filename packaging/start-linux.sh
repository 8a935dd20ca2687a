#!/bin/sh
# Opens MCQ Studio. On macOS, start-macos.command comes here too.
here=$(dirname -- "$0")

# A file manager gives no terminal, and set-up's progress and the studio's link need one.
if [ ! -t 2 ] && [ $# -eq 0 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ -z "$MCQ_STUDIO_TERMINAL" ]; then
    export MCQ_STUDIO_TERMINAL=opened
    for terminal in "gnome-terminal --" "konsole -e" "x-terminal-emulator -e" "xterm -e"; do
        command -v "${terminal% *}" >/dev/null && exec $terminal sh "$0"
    done
fi

# The last choice is an old Python, for which run.py has a message.
python=python3
for name in python3 python3.14 python3.13 python3.12 python3.11; do
    if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        python=$name
        break
    fi
done

start() {
    command -v "$python" >/dev/null && exec "$python" "$here/run.py" "$@"
    echo "MCQ Studio needs Python 3.11 or newer. Get it from python.org or your system's packages." >&2
    exit 1
}

# After a double-click, keep the window open for long enough to read a failure.
if [ $# -eq 0 ] && [ -t 0 ]; then
    (start) && exit 0
    printf 'Press Enter to close. ' >&2
    read -r _
    exit 1
fi
start "$@"
