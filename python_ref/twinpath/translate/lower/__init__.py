"""The third stage: Python syntax as a Lua tree, with the code that its types choose."""
