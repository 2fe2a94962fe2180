"""The typed tree that the stages hand on, with its types, its printer and its checker."""
