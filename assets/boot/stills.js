// Shows a returning player their sheet as it was last drawn, until Python has started. Which
// sheets are kept, and for how long, is decided in touban/ui/core/stills.py.
{
  const PREFIX = "touban-still ";
  const html = document.documentElement;
  // The policy holds a hash of the style sheet, and the languages decide what Python will speak.
  const madeFor = `${document.querySelector("meta[http-equiv]")?.content} ${navigator.languages}`;

  const read = (address) => {
    try {
      return JSON.parse(localStorage.getItem(PREFIX + address));
    } catch {
      return null; // Site data is blocked, or the text is not ours.
    }
  };

  window.stills = {
    notes: () => {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
      const addresses = keys.map((key) => key.slice(PREFIX.length));
      return addresses.map((address) => [address, JSON.stringify(read(address)?.note) ?? ""]);
    },
    keep: (address, note, language, markup) => {
      const still = { madeFor, note: JSON.parse(note), language, markup };
      localStorage.setItem(PREFIX + address, JSON.stringify(still));
    },
    discard: (address) => localStorage.removeItem(PREFIX + address),
  };

  // In Chromium any local file can write to this storage, so the markup is not trusted. In the
  // sandbox nothing runs, PyScript sees no tag, and no link, form or redirect leads out.
  const show = ({ language, markup }) => {
    const frame = Object.assign(document.createElement("iframe"), { id: "still", inert: true });
    frame.sandbox = "allow-same-origin";
    document.body.append(frame);
    const inner = frame.contentDocument;
    inner.open();
    inner.write("<!doctype html><body class=still>");
    inner.close();
    inner.head.append(document.querySelector("style").cloneNode(true));
    inner.documentElement.lang = html.lang = language;
    inner.body.innerHTML = markup;
    inner.body.append(document.getElementById("emblems").cloneNode(true));
    // The page is what scrolls, so the live sheet takes over at the same place.
    frame.height = inner.documentElement.scrollHeight;
    html.dataset.still = "";

    const hide = () => {
      frame.remove();
      delete html.dataset.still;
    };
    new MutationObserver(hide).observe(html, { attributeFilter: ["data-ready", "data-failed"] });
    addEventListener("hashchange", hide, { once: true });
  };

  const still = read(location.hash);
  const whole = [still?.language, still?.markup].every((text) => typeof text === "string");
  if (whole && still.madeFor === madeFor) show(still);
}
