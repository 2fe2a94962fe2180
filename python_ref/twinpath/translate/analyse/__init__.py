"""What can only be decided with the whole typed tree in sight."""
