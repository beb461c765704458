// Opens Touban's page in a window of Foundry's, with the adapter in place before it starts.
import { connect } from "./adapter.js";

const TITLE = "Touban 骰伴";
const ICON = "fa-solid fa-dice";
const LAST_ADDRESS = "touban-foundry-address";

/** @type {ReturnType<typeof connect> | undefined} */
let adapter;

/**
 * Write the page into an empty frame: version 14 serves a module's HTML as plain text.
 * @param {HTMLIFrameElement} frame
 * @param {string} page
 * @param {() => void} touched
 */
function fill(frame, page, touched) {
  const view = /** @type {Window & typeof globalThis | null} */ (frame.contentWindow);
  if (!view || "toubanTabletop" in view) return;
  Object.assign(view, { toubanTabletop: (adapter ??= connect()) });
  view.document.open();

  // The frame now has Foundry's address, so Back to an entry of its own would load Foundry in it.
  view.history.pushState = view.history.replaceState;
  view.history.replaceState(null, "", sessionStorage.getItem(LAST_ADDRESS) || "#/");
  view.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest('a[href^="#"]');
    if (!link || event.defaultPrevented) return;
    event.preventDefault();
    view.history.replaceState(null, "", link.getAttribute("href"));
    view.dispatchEvent(new view.HashChangeEvent("hashchange"));
  });
  view.addEventListener("pagehide", () => sessionStorage.setItem(LAST_ADDRESS, view.location.hash));
  view.addEventListener("pointerdown", touched);

  view.document.write(page);
  view.document.close();
}

class ToubanWindow extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "touban",
    window: { title: TITLE, icon: ICON, resizable: true },
    position: { width: 720, height: 800 },
  };

  async _renderHTML() {
    const response = await fetch(new URL("touban.html", import.meta.url));
    if (!response.ok) throw new Error(`${TITLE}: ${response.status} ${response.url}`);
    return response.text();
  }

  /** @param {string} page @param {HTMLElement} content */
  _replaceHTML(page, content) {
    if (content.querySelector("iframe")) return;
    const frame = Object.assign(document.createElement("iframe"), { title: TITLE });
    frame.style.cssText = "flex: 1; width: 100%; border: 0";
    // A frame is emptied whenever it is moved, as when its window is popped out.
    frame.onload = () => setTimeout(fill, 0, frame, page, () => this.bringToFront());
    content.style.padding = "0";
    content.append(frame);
  }

  /** Hide the window. The page stays, so that it keeps hearing the chat and opens at once. */
  async close() {
    if (this.rendered) this.element.style.display = "none";
    return this;
  }

  async show() {
    if (!this.rendered) return void (await this.render({ force: true }));
    this.element.style.display = "";
    await this.maximize();
    this.bringToFront();
  }
}

/** @type {ToubanWindow | undefined} */
let opened;
const show = () => void (opened ??= new ToubanWindow()).show();

const hooks = /** @type {{on(name: string, handler: (...given: any[]) => void): void}} */ (Hooks);

hooks.on("getSceneControlButtons", (controls) => {
  const tools = controls.tokens?.tools ?? {};
  /** @type {foundry.applications.ui.SceneControls.Tool} */
  const tool = { name: "touban", title: TITLE, icon: ICON, order: 99, button: true, onChange: show };
  tools.touban = tool;
});

// The scene's controls are off while there is no scene.
hooks.on("renderActorDirectory", (_directory, /** @type {HTMLElement} */ element) => {
  if (element.querySelector(".touban-open")) return;
  const button = { type: "button", className: "touban-open", textContent: TITLE, onclick: show };
  const place = element.querySelector(".header-actions") ?? element;
  place.append(Object.assign(document.createElement("button"), button));
});
