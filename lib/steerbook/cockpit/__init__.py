"""Live controls that join a study to its views."""
