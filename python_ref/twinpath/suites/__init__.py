"""Map generators, and the built-in pairs with their invariants."""
