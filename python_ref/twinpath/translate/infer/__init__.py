"""The second stage: what is known of each value, variable, function and class."""
