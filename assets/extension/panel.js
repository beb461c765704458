// The adapter's half in the side panel. It picks one Roll20 tab, and asks that tab alone.
"use strict";
{
  const ANSWER_MS = 5000;
  let linked; // The tab in use
  let lastGame, told, hear;
  const games = new Map(); // By id: when each was first linked, and the messages that are known
  const read = new Map(); // How many messages were read of each visit to a game

  const ask = async (tab, method, argument) => {
    if (!tab) throw { cause: "absent" };
    const asking = chrome.tabs.sendMessage(tab.id, { method, argument, to: tab.visit });
    const late = new Promise((_, reject) => setTimeout(reject, ANSWER_MS, Error("No answer")));
    const { value, failure } = await Promise.race([asking, late]).catch(({ message }) => ({
      // Any other error may have come after the request arrived.
      failure: { cause: /Receiving end does not exist/.test(message) ? "absent" : "unsure" },
    }));
    if (failure) throw failure;
    return value;
  };

  // With no permission to read tabs' addresses, a game is a tab in which the adapter answers.
  const openGames = async () => {
    const surveys = (await chrome.tabs.query({ discarded: false })).map((tab) =>
      ask(tab, "survey").then(
        (survey) => ({ ...tab, ...survey }),
        ({ cause }) => cause === "unsure" && tab.id === linked?.id && linked,
      ),
    );
    return (await Promise.all(surveys)).filter((tab) => tab?.presence);
  };

  // Only the user changes games, by bringing one into view.
  const choose = async (tabs) => {
    const [own, focused] = [await chrome.windows.getCurrent(), await chrome.windows.getLastFocused()];
    const inView = ({ id }) => tabs.find((tab) => tab.active && tab.windowId === id);
    const game = lastGame ?? tabs[0]?.presence.game;
    const alike = tabs.filter((tab) => tab.presence.game === game);
    const same = alike.find((tab) => tab.id === linked?.id) ?? alike[0];
    return inView(own) ?? (lastGame || alike.length === tabs.length ? same : null) ?? inView(focused);
  };

  const newMessages = async (tab) => {
    const from = read.get(tab.visit) ?? 0;
    const rows = await ask(tab, "chat", { from });
    read.set(tab.visit, from + rows.length);
    const first = !games.has(tab.presence.game);
    if (first) games.set(tab.presence.game, { since: Date.now(), known: new Set() });
    const { since, known } = games.get(tab.presence.game);
    const unknown = rows.filter(({ message }) => !known.has(message.id) && known.add(message.id));
    const news = unknown.filter(({ loadedFrom }) => !first && (loadedFrom ?? since) >= since);
    return news.map(({ message }) => message);
  };

  const look = async () => {
    const [tabs, before] = [await openGames(), linked];
    linked = await choose(tabs);
    lastGame = linked?.presence.game ?? lastGame;
    const messages = linked ? await newMessages(linked).catch(() => []) : [];
    const state = linked
      ? { type: "linked", presence: linked.presence }
      : { type: "unlinked", failure: { cause: tabs.length ? "several" : "absent" } };
    if (told !== (told = JSON.stringify(state))) hear(state);
    else if (linked?.visit !== before?.visit || linked?.moves !== before?.moves) hear({ type: "moved" });
    if (messages.length) hear({ type: "said", messages });
  };

  // One look at a time, and at most one more waiting.
  let looking = Promise.resolve();
  let waiting = false;
  const lookAgain = () => {
    if (waiting) return;
    waiting = true;
    looking = looking.then(() => ((waiting = false), look())).catch(console.warn);
  };

  const passOn = (method) => [method, (argument) => ask(linked, method, argument)];
  window.toubanTabletop = {
    platform: "roll20",
    listen(listener) {
      hear = listener;
      const { tabs, windows, runtime } = chrome;
      const events = [tabs.onActivated, tabs.onUpdated, tabs.onRemoved, windows.onFocusChanged];
      for (const event of [runtime.onMessage, ...events]) event.addListener(lookAgain);
      lookAgain();
    },
    ...Object.fromEntries(
      ["send", "tokens", "setBar", "turnOrder", "setTurnOrder", "check"].map(passOn),
    ),
  };
}
