"""Odds and simulations pause often, so that a page can take input. `finish` runs them through."""

from collections.abc import Generator
from typing import TypeAlias

from touban.progress import Result
from touban.progress import finish as finish

Steps: TypeAlias = Generator[None, None, Result]
