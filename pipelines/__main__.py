"""`python -m pipelines` is the `ladder` program."""

from pipelines.cli import main

if __name__ == "__main__":
    main()
