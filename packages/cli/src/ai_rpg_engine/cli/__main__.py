"""`python -m ai_rpg_engine.cli`, for when the command is not on PATH."""

from . import main

if __name__ == "__main__":
    main()
