"""Every Foundry script and the module, checked by TypeScript against the community's types."""

import json
import subprocess
from pathlib import Path

from tests.macros.readers import ENGLISH
from touban.d2.samples.characters import swordswoman
from touban.d2.settings import Settings
from touban.macros.d2 import attack, grapple
from touban.macros.d2.cards import reusable_attack_card
from touban.macros.kq.cards import anyones_attack_card
from touban.macros.packs import Macro, foundry_installer
from touban.macros.platforms import write
from touban.progress import finish

MODULES = Path(__file__).parents[2] / "node_modules"


def test_the_scripts_pass_and_a_planted_mistake_does_not(tmp_path):
    whole_attack = reusable_attack_card(swordswoman(ENGLISH), Settings())
    installer = finish(
        foundry_installer("A", [Macro("Hit", "A Hit", whole_attack, "[[1d2]]")], ENGLISH)
    )
    scripts = {
        "grapple": grapple.foundry_script(Settings(), ENGLISH),
        "attack": attack.foundry_script(Settings(), ENGLISH),
        "reusable": write(whole_attack, "foundry", ENGLISH),
        "d200": write(anyones_attack_card(), "foundry", ENGLISH),
        "installer": json.loads(installer)["command"],
    }
    scripts["planted"] = scripts["grapple"].replace("document.width", "document.tilesWide")
    for name, script in scripts.items():
        (tmp_path / f"{name}.mjs").write_text(script, "utf-8")
    module = [str(path) for path in (MODULES.parent / "assets" / "foundry").glob("*.js")]
    assert module
    options = dict.fromkeys(("allowJs", "checkJs", "noEmit", "strict", "skipLibCheck"), True)
    options |= {"target": "esnext", "module": "esnext", "moduleResolution": "bundler", "types": []}
    files = [
        str(MODULES / "fvtt-types/src/index.d.mts"),
        *(f"{name}.mjs" for name in scripts),
        *module,
    ]
    (tmp_path / "tsconfig.json").write_text(
        json.dumps({"compilerOptions": options, "files": files})
    )

    tsc = ["node", MODULES / "typescript/bin/tsc", "--pretty", "false"]
    report = subprocess.run(tsc, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout
    assert [line.partition("(")[0] for line in report.splitlines()] == ["planted.mjs"], report
