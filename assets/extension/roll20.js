// The adapter's half inside Roll20's editor. Roll20 replaces its elements, so each use looks anew.
"use strict";
{
  const PIXELS_A_UNIT = 70;
  const LOOK_MS = 400;
  const ECHO_MS = 3000;
  const LOADING_MS = 15000; // For so long after loading, old chat may still be arriving.
  const GM_MARK = " (GM)";
  const ID_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";
  const DARKNESS = ["showdarkness", "showlighting", "adv_fow_enabled", "dynamic_lighting_enabled"];

  const need = (found, detail) => {
    if (!found) throw { cause: "missing", detail };
    return found;
  };
  const needGm = () => {
    if (!window.is_gm) throw { cause: "refused" };
  };
  const number = (text) => (`${text ?? ""}`.trim() && isFinite(text) ? Number(text) : null);

  // Popping the chat out moves its elements to another window, where they go on working.
  const lastFound = new Map();
  const find = (selector) => {
    const moved = lastFound.get(selector);
    const alive = moved?.isConnected && moved.ownerDocument.defaultView?.closed === false;
    lastFound.set(selector, document.querySelector(selector) ?? (alive ? moved : null));
    return lastFound.get(selector);
  };

  const presence = () => {
    const loading = document.getElementById("loading-overlay")?.getClientRects().length;
    if (loading || !window.campaign_id) return null;
    const title = document.title.replace(/\s*\|\s*Roll20.*/, "");
    const players = (window.is_gm && window.Campaign?.players?.models) || [];
    const others = players.filter(({ id }) => id !== window.d20_player_id);
    const users = Object.fromEntries(others.map((each) => [each.id, `${each.get("displayname")}`]));
    return { game: `${window.campaign_id}`, title, gm: Boolean(window.is_gm), users };
  };

  // Chat

  // `innerText` would lose the rows while the chat's tab is not shown.
  const textOf = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/\s+/g, " ");
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(".tstamp, .flyout")) return "";
    const text = [...node.childNodes].map(textOf).join("");
    if (node.matches("td, th")) return `${text.trim()}\t`;
    return node.matches("div, p, br, tr, caption, .by") ? `${text.trim()}\n` : text;
  };

  // Roll20 tells a player's page who the GM is only by adding a mark to the GM's name. Anyone can
  // type that mark, so it counts only where the account in the avatar's address did not type it.
  const typedMark = new Set();
  const isFromGm = (message) => {
    if (message.matches(".you")) return Boolean(window.is_gm);
    // A run of messages under one name has one heading.
    let headed = message;
    while (headed && !headed.querySelector(":scope > .by")) headed = headed.previousElementSibling;
    const by = headed?.querySelector(":scope > .by").textContent.trim() ?? "";
    const name = (/^\(From (.*)\):$/.exec(by) ?? /^(.*):$/.exec(by))?.[1];
    const avatar = headed?.querySelector(":scope > .avatar > img")?.getAttribute("src");
    const account = /^\/users\/avatar\/(\d+)\//.exec(avatar)?.[1];
    const { players, characters } = window.Campaign ?? {};
    const sender = players?.models.find((each) => `${each.get("d20userid")}` === account);
    if (!sender || name !== sender.get("displayname") + GM_MARK) return false;
    const shownAs = (key) => (each) => `${each.get(key)}`.trim().replace(/\s+/g, " ") === name;
    if (typedMark.has(sender.id) || characters?.models.some(shownAs("name"))) return false;
    if (message === headed) return true;
    return message.className === headed.className && !players.models.some(shownAs("displayname"));
  };

  // An id begins with the server's time.
  const timeOf = (id) => {
    const time = [...id.slice(0, 8)].reduce((sum, digit) => sum * 64 + ID_DIGITS.indexOf(digit), 0);
    return /^-[\w-]{19}$/.test(id) ? time : null;
  };

  const visit = crypto.randomUUID();
  const heard = [];
  const heardIds = new Set();
  let loadedAt, log;
  const announce = () => dispatchEvent(new Event("touban-changed"));
  const observer = new MutationObserver(() => readChat() && announce());

  // Says whether there was anything new.
  const readChat = () => {
    if (!presence()) return false;
    loadedAt ??= performance.now();
    if (log !== (log = find("#textchat"))) {
      observer.disconnect();
      if (log) observer.observe(log, { childList: true, subtree: true });
    }
    for (const player of window.Campaign?.players?.models ?? []) {
      if (`${player.get("displayname")}`.includes(GM_MARK.trim())) typedMark.add(player.id);
    }
    const before = heard.length;
    for (const element of log?.querySelectorAll(".message[data-messageid]") ?? []) {
      const id = element.dataset.messageid;
      if (heardIds.has(id)) continue;
      heardIds.add(id);
      const message = {
        id,
        text: textOf(element).replace(/\s*\n\s*/g, "\n"),
        fromGm: isFromGm(element),
        own: element.matches(".you"),
        whispered: element.matches(".private, .whisper"),
      };
      const loading = performance.now() - loadedAt < LOADING_MS;
      heard.push({ message, loadedFrom: loading ? timeOf(id) : null });
    }
    return heard.length > before;
  };

  const chatControls = () => {
    const form = need(find("#textchat-input"), "#textchat-input");
    const button = form.querySelector("#chatSendBtn") ?? form.querySelector(".btn, button");
    return {
      box: need(form.querySelector("textarea"), "#textchat-input textarea"),
      button: need(button?.disabled === false && button, "#chatSendBtn"),
      speaker: form.querySelector("#speakingas"),
    };
  };

  // Roll20 finds a whisper's reader by the start of a player's or a character's name, and takes each
  // line as a message of its own. So a whisper is one line, to a name that starts like no other.
  const whisperTo = (id, text) => {
    const { players, characters } = campaign();
    const reader = need(players.get(id), "That player has left the game.");
    const name = `${reader.get("displayname")}`.trim();
    const isTheirs = (character) => character.get("controlledby") === id;
    const others = [
      ...players.models.filter((each) => each !== reader).map((each) => each.get("displayname")),
      ...characters.models.filter((each) => !isTheirs(each)).map((each) => each.get("name")),
    ];
    const [first, ...taken] = [name, "gm", ...others].map(
      (each) => `${each}`.trim().split(/\s/)[0].toLowerCase(),
    );
    const alike = (other) => other && (other.startsWith(first) || first.startsWith(other));
    if (taken.some(alike) || /["[\]{}#]/.test(name) || /[\r\n]/.test(name + text)) {
      throw { cause: "ambiguous" };
    }
    return `/w "${name}" ${text}`;
  };

  const send = async ({ text: words, to }) => {
    const text = to ? whisperTo(to, words) : words;
    const { box, button, speaker } = chatControls();
    const draft = [box.value, box.selectionStart, box.selectionEnd, speaker?.value];
    const [self, before] = [speaker?.querySelector("[value^='player|']"), heard.length];
    // Under a character's name, the players' pages could not tell that it came from the GM.
    if (window.is_gm && self) speaker.value = self.value;
    box.value = text;
    button.click();
    const taken = box.value === "";
    box.value = draft[0];
    box.setSelectionRange(draft[1], draft[2]);
    if (speaker) speaker.value = draft[3];
    for (let waited = 0; !taken; waited += LOOK_MS) {
      await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
      if (heard.slice(before).some(({ message }) => message.own)) break;
      if (waited > ECHO_MS) throw { cause: "unsure" };
    }
  };

  // Tokens and the tracker

  const campaign = () => need(window.Campaign?.activePage && window.Campaign, "Campaign");
  const page = () => need(campaign().activePage(), "Campaign.activePage()");
  const graphics = () => need(page().thegraphics?.models, "thegraphics");

  const controls = (graphic) => {
    const character = campaign().characters?.get(graphic.get("represents"));
    const controllers = `${(character ?? graphic).get("controlledby")}`.split(",");
    return window.is_gm || controllers.some((id) => id === "all" || id === window.d20_player_id);
  };

  // A player's page holds more than it shows. What darkness hides cannot be told from the rest.
  const isSeen = (graphic) => {
    if (graphic.get("layer") !== "objects") return window.is_gm && graphic.get("layer") === "gmlayer";
    return controls(graphic) || !DARKNESS.some((key) => page().get(key));
  };

  const tokens = () => {
    // The cell width is 0 on a page with no grid.
    const tile = PIXELS_A_UNIT * (number(page().get("snapping_increment")) || 1);
    const pieces = graphics().filter((each) => !each.get("isdrawing") && !each.get("cardid"));
    return pieces.filter(isSeen).map((graphic) => {
      const [left, top, across, down] = ["left", "top", "width", "height"].map(
        (key) => need(number(graphic.get(key)) !== null, key) && graphic.get(key) / tile,
      );
      const sideways = Math.round((number(graphic.get("rotation")) ?? 0) / 90) % 2;
      const [width, height] = sideways ? [down, across] : [across, down];
      const named = graphic.get("showname") && graphic.get("showplayers_name");
      return {
        id: graphic.id,
        name: named || controls(graphic) ? `${graphic.get("name") ?? ""}` : "",
        x: left - width / 2,
        y: top - height / 2,
        width,
        height,
        hidden: graphic.get("layer") === "gmlayer",
        bar: controls(graphic) ? number(graphic.get("bar1_value")) : null,
        barPublic: Boolean(graphic.get("showplayers_bar1")),
      };
    });
  };

  const setBar = ({ token, value, most }) => {
    needGm();
    const graphic = need(graphics().find((each) => each.id === token), token);
    graphic.save({ bar1_value: `${value}`, bar1_max: `${most}` });
  };

  const trackerRows = () => {
    const rows = campaign().get("turnorder");
    return JSON.parse((need(rows !== undefined, "turnorder") && rows) || "[]");
  };

  const turnOrder = () => {
    const names = new Map(tokens().map(({ id, name }) => [id, name]));
    return trackerRows()
      .filter(({ id }) => window.is_gm || `${id}` === "-1" || names.has(id))
      .map(({ id, pr, custom }) => ({
        token: `${id}` === "-1" ? "" : id,
        name: names.get(id) ?? `${custom ?? ""}`,
        value: number(pr),
      }));
  };

  const setTurnOrder = ({ turns }) => {
    needGm();
    const before = trackerRows();
    const rows = turns.map(({ token, name, value }) => {
      const row = { id: token || "-1", custom: token ? "" : name };
      // A row keeps its page and its round formula.
      const old = before.find(({ id, custom }) => (token ? id === token : custom === name));
      return { _pageid: page().id, ...old, ...row, pr: value ?? "" };
    });
    // The players' pages follow the tracker only while it is open.
    const initiativepage = campaign().get("initiativepage") || page().id;
    campaign().save({ turnorder: JSON.stringify(rows), initiativepage });
  };

  // Requests

  const checks = {
    send: chatControls,
    hear() {
      const posts = need(find("#textchat"), "#textchat").querySelectorAll(".general, .rollresult");
      const known = [...posts].some((each) => each.matches(".message[data-messageid]"));
      need(known || !posts.length, ".message[data-messageid]");
      need(window.Campaign?.players?.models, "Campaign.players");
    },
    tokens,
    setBar: () => (needGm(), need(graphics().every((each) => each.save), "save")),
    turnOrder,
    setTurnOrder: () => (needGm(), trackerRows(), need(campaign().save, "Campaign.save")),
  };

  let scene;
  let moves = 0;
  const look = () => {
    const before = scene;
    scene = JSON.stringify(presence());
    try {
      scene += JSON.stringify([page().id, tokens(), trackerRows()]);
    } catch {
      // Chat works without these, and Test the link says what is missing.
    }
    if (scene !== before) moves++;
    if (readChat() || scene !== before) announce();
  };
  setInterval(look, LOOK_MS);

  const methods = {
    send,
    tokens,
    setBar,
    turnOrder,
    setTurnOrder,
    check: ({ ability }) => void checks[ability](),
    survey: () => (readChat(), { presence: presence(), visit, moves }),
    chat: ({ from }) => heard.slice(from),
  };

  addEventListener("touban-request", async ({ detail }) => {
    const { method, argument, to, reply } = JSON.parse(detail);
    let answer;
    try {
      // The tab may have gone on to another game since the panel last looked.
      if (to && to !== visit) throw { cause: "absent" };
      answer = { value: await methods[method](argument) };
    } catch (error) {
      answer = { failure: error instanceof Error ? { cause: "missing", detail: `${error}` } : error };
    }
    dispatchEvent(new CustomEvent(reply, { detail: JSON.stringify(answer) }));
  });
}
