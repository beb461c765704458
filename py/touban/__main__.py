"""Open Touban in a browser, write the page to a folder, or serve it with a relay."""

import argparse
import shutil
import sys
import webbrowser
from pathlib import Path

from touban.serve.options import HOME, add_options

BUILT_PAGE = Path(__file__).parent / "built" / "index.html"


def main() -> None:
    parser = argparse.ArgumentParser(prog="touban", description=__doc__)
    parser.add_argument("--out", type=Path, metavar="DIR", help="only write DIR/index.html")
    commands = parser.add_subparsers(dest="command")
    add_options(commands.add_parser("serve", help="serve the page and a relay for live rooms"))
    options = parser.parse_args()
    if options.command == "serve":
        from touban.serve.command import serve

        serve(BUILT_PAGE, options)
    else:
        _write_page(options.out)


def _write_page(out: Path | None) -> None:
    # Firefox keeps saves by file path, so the page must not move when it is installed anew.
    page = (out or HOME).resolve() / "index.html"
    try:
        page.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(BUILT_PAGE, page)
    except OSError as error:
        sys.exit(f"Could not write {page}: {error}")
    print(page)
    if not out:
        webbrowser.open(page.as_uri())


if __name__ == "__main__":
    main()
