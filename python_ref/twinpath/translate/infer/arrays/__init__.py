"""numpy. An array is nested lists, and an expression over arrays is one loop."""
