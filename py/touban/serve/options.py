"""The options of serving. Reading them needs none of the server's libraries."""

from argparse import _ActionsContainer
from pathlib import Path

HOME = Path.home() / "Touban"


def add_options(parser: _ActionsContainer) -> None:
    """Add what `touban.serve.command.serve` reads."""
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 for your LAN (default: this machine only)"
    )
    parser.add_argument("--port", type=int, default=8642, help="default: 8642")
    parser.add_argument(
        "--messages",
        type=Path,
        default=HOME / "relay.sqlite",
        metavar="FILE",
        help="where sealed messages wait (default: ~/Touban/relay.sqlite)",
    )
