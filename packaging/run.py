"""Set MCQ Studio up in an environment of its own, and start it.

    python3 packaging/run.py                  open the studio
    python3 packaging/run.py COMMAND ...      any mcq-studio command, such as doctor
    python3 packaging/run.py test ...         the tests; further arguments go to pytest
    python3 packaging/run.py bundle FOLDER    a copy that installs with no network

This file keeps to syntax that any Python 3 reads, so that an old one gets a message and not a traceback.
"""

import sys

OLDEST_PYTHON = (3, 11)


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "MCQ Studio needs Python 3.11 or newer, and this is Python "
            + sys.version.split()[0]
            + ". Get a newer one from python.org."
        )
    from starting import start

    sys.exit(start(sys.argv[1:]))


if __name__ == "__main__":
    main()
