"""From syntax to the typed tree. A function is built again until what it reads has settled."""
