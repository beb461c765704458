// Made by Touban (骰伴). Run it once to make these macros, or again to bring them up to date.
const DATA = {{ data }};

for (const { name, paragraphs, isScript } of DATA.macros) {
  const command = paragraphs.map((place) => DATA.paragraphs[place]).join("\n\n");
  const type = isScript ? "script" : "chat";
  const old = game.macros?.find((macro) => macro.name === name && macro.isAuthor);
  if (old) await old.update({ type, command });
  else await Macro.create({ name, type, command });
}
ui.notifications?.info(DATA.installed.replace("{count}", String(DATA.macros.length)));
