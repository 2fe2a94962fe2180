"""`twinpath play`: a page on which the real Lua answers, and the Python twin checks it."""
