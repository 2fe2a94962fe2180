"""Maps that are typed, pasted from code, or saved from a spreadsheet."""
