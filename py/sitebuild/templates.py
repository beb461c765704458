"""Has Jinja write quicker Python, by leaving out what our templates never use.

A template renders the same as with Jinja's own generator.
"""

from collections.abc import Iterable
from keyword import iskeyword
from typing import Any

from jinja2 import nodes
from jinja2.compiler import (
    CodeGenerator,
    DependencyFinderVisitor,
    Frame,
    MacroRef,
    find_undeclared,
)

# What the written code calls, which a macro's parameter would hide
_HELPERS = {"concat", "context", "environment", "missing", "resolve", "undefined", "Markup"}


class Compiler(CodeGenerator):
    """Every value is escaped, no function is passed the context, and a macro is a function."""

    _opened = False

    def write(self, x: str) -> None:
        # `signature` puts a comma before each argument, even the first.
        super().write(x.removeprefix(", ") if self._opened else x)
        self._opened = x == "("

    def write_commons(self) -> None:
        super().write_commons()
        self.writeline("_html, _attribute = environment.html, environment.getattr")

    def pull_dependencies(self, nodes: Iterable[nodes.Node]) -> None:
        used = DependencyFinderVisitor()
        for node in nodes:
            used.visit(node)
        for table in ("filters", "tests"):
            for name in sorted(getattr(used, table)):
                variable = getattr(self, table).setdefault(name, self.temporary_identifier())
                self.writeline(f"{variable} = environment.{table}[{name!r}]")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("_html(")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(")")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        self.visit(node.node, frame)
        self.write("(")
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        self.write("_attribute(")
        self.visit(node.node, frame)
        self.write(f", {node.attr!r})")

    def visit_Concat(self, node: nodes.Concat, frame: Frame) -> None:
        self.write("environment.joined(")
        self.visit_Tuple(nodes.Tuple(node.nodes, "load"), frame)
        self.write(")")

    def visit_Include(self, node: nodes.Include, frame: Frame) -> None:
        self.writeline(f"{frame.buffer}.extend(" if frame.buffer else "yield from (", node)
        self.write("environment.include(")
        self.visit(node.template, frame)
        self.write(f", context, {self.dump_local_context(frame)}))")

    def visit_FromImport(self, node: nodes.FromImport, frame: Frame) -> None:
        if self.blocks:
            # A block sees an import only through the context.
            return super().visit_FromImport(node, frame)
        self.writeline("_macros = environment.macros_of(", node)
        self.visit(node.template, frame)
        self.write(")")
        for each in node.names:
            name, alias = each if isinstance(each, tuple) else (each, each)
            self.writeline(f"{frame.symbols.ref(alias)} = _macros.{name}")
        return None

    def macro_body(
        self, node: nodes.Macro | nodes.CallBlock, frame: Frame
    ) -> tuple[Frame, MacroRef]:
        """Write a function that takes its arguments as Python does, with no `Macro` around it."""
        frame = frame.inner()
        frame.require_output_check = False
        frame.symbols.analyze_node(node)
        names = [each.name for each in node.args]
        if hidden := _HELPERS.intersection(names):
            self.fail(f"a macro's parameter cannot be named {min(hidden)}", node.lineno)
        defaults = dict(zip(names[len(names) - len(node.defaults) :], node.defaults, strict=True))
        special = sorted(find_undeclared(node.body, ("caller", "kwargs")))
        # Python cannot name a parameter `class`, so that keyword arrives among the rest.
        spelt = {name: name + "_" * iskeyword(name) for name in names}
        reserved = any(map(iskeyword, names))
        parameters = [spelt[name] + "=missing" * (name in defaults) for name in names]
        parameters += ["caller=environment.no_caller"] * ("caller" in special)
        parameters += ["**kwargs"] * (reserved or "kwargs" in special)
        self.writeline(f"def macro({', '.join(parameters)}):", node)
        self.indent()
        for name in names:
            given = f"kwargs.pop({name!r}, {spelt[name]})" if iskeyword(name) else name
            self.writeline(f"{frame.symbols.ref(name)} = {given}")
        for name in special:
            self.writeline(f"{frame.symbols.declare_parameter(name)} = {name}")
        self.buffer(frame)
        self.enter_frame(frame)
        for name, default in defaults.items():
            variable = frame.symbols.ref(name)
            self.writeline(f"if {variable} is missing: {variable} = ")
            self.visit(default, frame)
        self.blockvisit(node.body, frame)
        self.writeline(f"return environment.markup(concat({frame.buffer}))")
        self.outdent()
        return frame, MacroRef(node)

    def macro_def(self, macro_ref: MacroRef, frame: Frame) -> None:
        self.write("macro")
