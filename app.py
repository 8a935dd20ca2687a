"""Open the studio: `python app.py`."""

from mcq_studio.cli import main

if __name__ == "__main__":
    main()
