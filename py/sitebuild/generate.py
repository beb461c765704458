"""Write touban/built: the compiled templates and catalogs that the package loads.

Run by the build and before the tests, or alone as `python -m sitebuild.generate`.
"""

import sys
from pathlib import Path

import jinja2

from sitebuild.files import ASSETS, BUILT, PACKAGE, TEMPLATES, BuildError, digest, files_in, write
from sitebuild.templates import Compiler
from touban.templating import new_environment


def generate() -> list[str]:
    """Bring up to date all that compiles, and return a line for each source that does not."""
    problems = generate_templates(TEMPLATES, BUILT / "templates")
    try:
        generate_catalogs(ASSETS / "locales", BUILT)
    except BuildError as error:
        problems.append(str(error))
    return problems


def generate_templates(sources: Path, target: Path) -> list[str]:
    environment = new_environment(jinja2.FileSystemLoader(sources))
    environment.code_generator_class = Compiler
    own_code = (PACKAGE / "templating.py", Path(__file__).with_name("templates.py"))
    compiler = digest(jinja2.__version__, *(path.read_bytes() for path in own_code))
    stale = set(target.glob("*.py"))
    problems = []
    for name, path in files_in(sources).items():
        source = path.read_text("utf-8")
        module = target / jinja2.ModuleLoader.get_module_filename(name)
        stamp = f"# {name} {digest(compiler, source)}\n".encode()
        if not (module.exists() and module.read_bytes().startswith(stamp)):
            try:
                code = environment.compile(source, name, name, raw=True, defer_init=True)
            except jinja2.TemplateSyntaxError as error:
                problems.append(f"{path}:{error.lineno}: {error.message}")
                continue
            write(module, stamp + code.encode())
        stale.discard(module)
    for module in stale:
        module.unlink(missing_ok=True)
    return problems


def generate_catalogs(locales: Path, target: Path) -> None:
    inputs = [*files_in(locales).values(), Path(__file__), Path(__file__).with_name("catalogs.py")]
    stamp = digest(*(path.read_bytes() for path in inputs)).encode()
    stamp_file = target / ".catalogs"
    if stamp_file.exists() and stamp_file.read_bytes() == stamp:
        return
    # Babel and OpenCC take longer to import than an up-to-date run takes in all.
    from sitebuild.catalogs import compile_catalogs

    catalogs = {target / f"{each}.json": data for each, data in compile_catalogs(locales).items()}
    for path, compiled in catalogs.items():
        write(path, compiled)
    # All that is in the folder goes into the page, so no earlier build may leave a catalog there.
    for stale in set(target.glob("zh-*")) - catalogs.keys():
        stale.unlink(missing_ok=True)
    write(stamp_file, stamp)


if __name__ == "__main__":
    sys.exit("\n".join(generate()) or None)
