// Carries requests and answers between the side panel and roll20.js, which runs among Roll20's own
// scripts and so cannot reach the extension. The page can only answer, or ask to be looked at.
"use strict";
{
  let asked = 0;
  chrome.runtime.onMessage.addListener((request, _sender, respond) => {
    const reply = `touban-answer-${++asked}`;
    addEventListener(reply, ({ detail }) => respond(JSON.parse(detail)), { once: true });
    const detail = JSON.stringify({ ...request, reply });
    dispatchEvent(new CustomEvent("touban-request", { detail }));
    return true;
  });
  addEventListener("touban-changed", () => {
    // The extension may have been reloaded since, and the panel may be closed.
    if (chrome.runtime?.id) chrome.runtime.sendMessage("changed").catch(() => {});
  });
}
