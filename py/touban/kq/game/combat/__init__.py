"""Meetings and fights."""
