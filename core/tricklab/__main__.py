"""`python -m tricklab`."""

from tricklab.cli import main

if __name__ == "__main__":
    main()
