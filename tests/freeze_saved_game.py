"""Print the save file of saved_game.lua, as a bundle makes it. Each release freezes one:

python tests/freeze_saved_game.py lua/dist/twinpath.lua > tests/stored/VERSION/save.lua
"""

import sys
from pathlib import Path

from support import run_lua

GAME = Path(__file__).with_name("saved_game.lua").read_text()
SAVE = "local library, game = ... return load(game)(load(library)()).save()"

if __name__ == "__main__":
    # Factorio's Lua is 5.2.
    print(run_lua(SAVE, Path(sys.argv[1]).read_text(), GAME, engine="lua52"), end="")
