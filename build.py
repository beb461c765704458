"""Build Touban into one HTML file that runs offline."""

import argparse
import sys
import webbrowser
from pathlib import Path

ROOT = Path(__file__).resolve().parent
sys.path.insert(0, str(ROOT / "py"))

from sitebuild import page
from sitebuild.editions import extension_files, hosted_files, module_files
from sitebuild.files import BOOT, BuildError, write
from sitebuild.generate import generate
from sitebuild.runtime import fetch, licences, vendor
from sitebuild.runtime.python_files import python_files
from touban.serve.options import add_options


def build(out: Path, *, hosted: bool = False) -> Path:
    html = page.render(*gather(), hosted=hosted)
    write_all(out, {"index.html": html} | (hosted_files() if hosted else {}))
    return out / "index.html"


def build_extension(out: Path) -> Path:
    write_all(out, extension_files(*gather()))
    return out


def build_foundry(out: Path) -> Path:
    write_all(out, module_files(page.render(*gather(), hosted=False)))
    return out


def gather() -> tuple[dict[str, bytes], str]:
    """Make the files that every build is made of, and the notices of their licences."""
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
    return files, licences.notices(node_modules)


def write_all(out: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        write(out / name, data)


def step(news: str) -> None:
    print(news, flush=True)


# By option: what builds it, what it is, and how to install it
TABLETOPS = {
    "extension": (
        build_extension,
        "the Roll20 extension for Chrome and Edge",
        "At chrome://extensions, turn on Developer mode, press Load unpacked and pick that folder.",
    ),
    "foundry": (
        build_foundry,
        "the module for Foundry VTT 13 and 14",
        "Unzip touban.zip into Foundry's Data/modules/touban, and enable it in Manage Modules.",
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="default: dist, or a folder in it for a tabletop"
    )
    tabletops = parser.add_argument_group("for a tabletop").add_mutually_exclusive_group()
    for name, (_, what, _) in TABLETOPS.items():
        tabletops.add_argument(
            f"--{name}", dest="tabletop", action="store_const", const=name, help=f"build {what}"
        )
    parser.add_argument("--open", action="store_true", help="open the page in a browser")
    parser.add_argument("--hosted", action="store_true", help="add what installs it on a phone")
    parser.add_argument("--serve", action="store_true", help="then serve it, with a relay")
    add_options(parser.add_argument_group("with --serve"))
    options = parser.parse_args()
    if options.tabletop and (options.open or options.hosted or options.serve):
        parser.error(f"--{options.tabletop} cannot go with --open, --hosted or --serve")
    out = (options.out or ROOT / "dist" / (options.tabletop or "")).resolve()
    try:
        if options.tabletop:
            make, what, how_to_install = TABLETOPS[options.tabletop]
            step(f"Built {what} in {make(out)}\n{how_to_install}")
            return
        built = build(out, hosted=options.hosted)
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
