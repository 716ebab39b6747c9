"""`python -m analyzer` is the `threecard` command."""

from analyzer.cli import main

if __name__ == "__main__":
    main()
