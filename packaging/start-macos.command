#!/bin/sh
# Finder opens a file with this ending in Terminal.
exec sh "$(dirname -- "$0")/start-linux.sh" "$@"
