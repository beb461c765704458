"""Writes rolls as each platform's macros, and reads their totals back from pasted chat."""
