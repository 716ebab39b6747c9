"""The one place that holds the version number."""

VERSION = "1.1.0"
