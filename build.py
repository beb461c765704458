"""Build Touban into one HTML file that runs offline."""

import argparse
import sys
import webbrowser
from pathlib import Path

ROOT = Path(__file__).resolve().parent
sys.path.insert(0, str(ROOT / "py"))

from sitebuild import fetch, licences, page, vendor
from sitebuild.files import BOOT, BuildError, write
from sitebuild.generate import generate
from sitebuild.hosted import hosted_files
from sitebuild.python_files import python_files
from touban.serve.options import add_options


def build(out: Path, *, hosted: bool = False) -> Path:
    step("[1/4] Fetching PyScript and Pyodide")
    node_modules = fetch.node_modules()

    step("[2/4] Compiling templates and translations")
    if problems := generate():
        raise BuildError(problems[0])

    step("[3/4] Compiling Python (the first time takes longest)")
    python = python_files(node_modules)

    step("[4/4] Packing the page")
    # In the order of use, because the page starts on each file while it reads the next.
    files = {
        **vendor.scripts(node_modules),
        "start.js": (BOOT / "start.js").read_bytes(),
        "pyscript.toml": (ROOT / "pyscript.toml").read_bytes(),
        "py/main.py": (ROOT / "py/main.py").read_bytes(),
        "pyodide/pyodide.asm.wasm": (node_modules / "pyodide/pyodide.asm.wasm").read_bytes(),
        **python,
        **vendor.late_scripts(node_modules),
    }
    html = page.render(files, licences.notices(node_modules), hosted=hosted)
    for name, data in ({"index.html": html} | (hosted_files() if hosted else {})).items():
        write(out / name, data)
    return out / "index.html"


def step(news: str) -> None:
    print(news, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--out", type=Path, default=ROOT / "dist", metavar="DIR", help="default: dist"
    )
    parser.add_argument("--open", action="store_true", help="open the page in a browser")
    parser.add_argument("--hosted", action="store_true", help="add what installs it on a phone")
    parser.add_argument("--serve", action="store_true", help="then serve it, with a relay")
    add_options(parser.add_argument_group("with --serve"))
    options = parser.parse_args()
    try:
        built = build(options.out.resolve(), hosted=options.hosted)
    except (BuildError, OSError) as error:
        sys.exit(f"Build failed. {error}")
    step(f"Built {built} ({built.stat().st_size / 1e6:.1f} MB)")
    if options.open:
        webbrowser.open(built.as_uri())
    if options.serve:
        try:
            from touban.serve.command import serve
        except ImportError:
            sys.exit("Serving needs more libraries: uv run --group serve build.py --serve")
        serve(built, options)


if __name__ == "__main__":
    main()
