"""The interpreter, the libraries and the bytecode that go into the page."""
