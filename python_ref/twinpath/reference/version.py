"""The release."""

version = "0.3.0"
