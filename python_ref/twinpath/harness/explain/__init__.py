"""Why a pair failed."""
