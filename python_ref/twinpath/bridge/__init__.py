"""Lua engines, sandboxes and value conversion. Nothing else imports lupa."""
