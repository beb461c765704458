// Starts PyScript in every build, from the files that are packed in this page or lie beside it.
"use strict";
{
  const html = document.documentElement;
  const shell = document.querySelector(".boot");
  const folder = new URL(".", document.baseURI).href;
  const WASM = "pyodide/pyodide.asm.wasm";
  const ENTRY = "start.js"; // The last of the modules in the page.

  const asked = /[?&]lang=([\w-]+)/.exec(location.hash)?.[1];
  const spoken = [asked, ...navigator.languages].find((tag) => /^(en|zh)\b/i.test(tag)) ?? "en";
  const traditional = /hant|^zh-(tw|hk|mo)/i.test(spoken);
  html.lang = /^en/i.test(spoken) ? "en" : traditional ? "zh-Hant" : "zh-Hans";

  const progress = (share) => shell.style.setProperty("--progress", share);

  const fail = (error) => {
    if ("ready" in html.dataset || "failed" in html.dataset) return;
    html.dataset.failed = "";
    shell.querySelector(".boot-progress").hidden = true;
    shell.querySelector(".boot-failure").hidden = false;
    shell.querySelector("pre").textContent = error?.message ?? error;
    document.getElementById("app").replaceChildren(shell);
  };
  addEventListener("error", (event) => fail(event.error ?? event.message));
  addEventListener("unhandledrejection", (event) => fail(event.reason));

  const started = new Promise((resolve) => addEventListener("py:all-done", resolve));
  const addScript = (properties) =>
    document.head.append(Object.assign(document.createElement("script"), properties));
  const start = (src) =>
    addScript({ type: "module", src, onerror: () => fail("PyScript could not be loaded.") });

  const fromFolder = () => {
    const module = WebAssembly.compileStreaming(fetch(WASM));
    start(ENTRY);
    return { compiled: () => module, unpackLate: async () => `${folder}late/relay.js` };
  };

  // On file: addresses, browsers refuse both fetch and module scripts, so the first is answered
  // here and the second become blobs.
  const fromPage = () => {
    // Runs in a worker, so that another core unpacks while this one reads the rest of the page.
    const unpacker = () => {
      // Base 85, with the digits "(" to "|". The highest digit fills the last group.
      const digits = new Uint8Array(5 << 15);
      const decode = (text) => {
        digits.fill(124, new TextEncoder().encodeInto(text, digits).written);
        const words = new DataView(new ArrayBuffer(Math.ceil(text.length / 5) * 4));
        for (let from = 0, to = 0; to < words.byteLength; from += 5, to += 4) {
          const high = ((digits[from] * 85 + digits[from + 1]) * 85 + digits[from + 2]) * 85;
          words.setInt32(to, Math.imul(high + digits[from + 3], 85) + digits[from + 4] - 2112882440);
        }
        return new Uint8Array(words.buffer, 0, Math.floor((text.length * 4) / 5));
      };
      const answer = async ({ data: [name, text], ports: [reply] }) => {
        let from = 0;
        const pull = (stream) =>
          from < text.length ? stream.enqueue(decode(text.slice(from, (from += digits.length)))) : stream.close();
        try {
          const stream = new ReadableStream({ pull }).pipeThrough(new DecompressionStream("gzip"));
          const bytes = await new Response(stream).arrayBuffer();
          reply.postMessage(bytes, [bytes]);
        } catch (error) {
          reply.postMessage(`${name} is damaged. ${error}`);
        }
      };
      // One at a time, or a large file would hold up the small ones that came before it.
      let busy = Promise.resolve();
      onmessage = (request) => (busy = busy.then(() => answer(request)));
    };
    const scriptURL = (code) => URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    const startWorker = () =>
      Object.assign(new Worker(scriptURL(`(${unpacker})()`)), {
        onerror: (event) => fail(event.message ?? "A worker could not be started."),
      });
    let worker = startWorker();

    const unpack = (element) =>
      new Promise((resolve) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = ({ data }) => (typeof data === "string" ? fail : resolve)(data);
        worker.postMessage([element.dataset.file ?? element.dataset.late, element.dataset.packed], [port2]);
        element.remove();
      });

    const files = new Map();
    const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    const read = async (name) => {
      if (!files.has(name)) await parsed;
      if (!files.has(name)) throw new TypeError(`${name} is not in this page.`);
      return files.get(name);
    };
    window.fetch = async (address) => {
      const bytes = await read(new URL(address, folder).href.replace(folder, ""));
      // A Response's own readers would copy the bytes, and wait their turn to hand them over.
      const text = async () => new TextDecoder().decode(bytes);
      const json = async () => JSON.parse(await text());
      return Object.assign(new Response(), { arrayBuffer: async () => bytes, text, json });
    };

    // These modules stay packed until they are asked for. The last imports the others.
    const unpackLate = async () => {
      await started;
      worker = startWorker();
      const addresses = new Map();
      let address;
      for (const element of document.querySelectorAll("[data-late]")) {
        const code = new TextDecoder().decode(await unpack(element));
        // A blob: module has no folder for a relative import to start from.
        address = scriptURL(code.replace(/\.\/\w+\.js/g, (path) => addresses.get(path) ?? path));
        addresses.set(element.dataset.late.replace("late/", "./"), address);
      }
      worker.terminate();
      return address;
    };

    const startModules = async () => {
      const imports = {};
      for (const name of [...files.keys()].filter((name) => /\.m?js$/.test(name))) {
        imports[name] = imports[folder + name] = scriptURL(await read(name));
      }
      addScript({ type: "importmap", textContent: JSON.stringify({ imports }) });
      start(imports[ENTRY]);
    };

    const observer = new MutationObserver(() => {
      for (const element of document.querySelectorAll("[data-file]")) {
        const name = element.dataset.file;
        const bytes = unpack(element);
        files.set(name, name === WASM ? bytes.then((code) => WebAssembly.compile(code)) : bytes);
        if (name === ENTRY) startModules();
        progress(files.has(WASM) ? 0.6 : 0.3);
      }
    });
    observer.observe(document.body, { childList: true });
    parsed.then(() => {
      observer.disconnect();
      if (!document.getElementById("licences")) fail("The file is cut short.");
    });
    started.then(() => {
      files.clear();
      worker.terminate();
      // Refused without HTTPS or site data. The page then works as before, but only online.
      const hosted = document.querySelector("link[rel=manifest]");
      if (hosted) navigator.serviceWorker?.register("offline.js").catch(console.warn);
    });
    return { compiled: () => read(WASM), unpackLate };
  };

  const unpacked = "unpacked" in document.currentScript.dataset;
  const { compiled, unpackLate } = unpacked ? fromFolder() : fromPage();
  const instantiate = async (imports) => {
    const module = await compiled();
    progress(0.95);
    // Pyodide would only log a failure here, and then wait for ever.
    const instance = await WebAssembly.instantiate(module, imports).catch(fail);
    return { module, instance };
  };
  window.boot = { fail, instantiate, unpackLate };
}
