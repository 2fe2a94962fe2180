"""What must be true of a result, whatever the twin says: a port copies its reference's faults."""
