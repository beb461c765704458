import marshal
from base64 import b64decode

from sitebuild.runtime.compiler import _compile

SOURCE = '''"""About the module."""
from __future__ import annotations
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import csv
else:
    import json

class Weapon:
    """About the class."""
    reach: int = 1

    def hits(self, distance: int, *rest: int, far: bool = False) -> bool:
        """About the method."""
        assert distance > 0
        return distance <= self.reach
'''


def test_lean_bytecode_keeps_fields_and_behaviour_and_drops_what_only_people_read():
    compiled = _compile("weapons.py", SOURCE, 0, True)
    code, module = b64decode(compiled["pyc"])[16:], {}
    exec(marshal.loads(code), module)
    weapon = module["Weapon"]
    assert (weapon().hits(1), weapon().hits(2)) == (True, False)
    assert weapon.__annotations__ == {"reach": "int"}
    assert weapon.hits.__annotations__ == {}
    assert b"About" not in code
    assert "json" in compiled["imports"] and "csv" not in compiled["imports"]
