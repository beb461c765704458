// Keeps a copy of the saves' IndexedDB store for Python, which cannot wait for a read. The first
// read begins here, while Python loads. What the keys and texts mean is all in touban/saves.
{
  const SIGNAL = "touban-revision"; // BroadcastChannel does not work between local files in WebKit.
  const UNFINISHED = "touban-unfinished";
  const JOURNAL_LENGTH = 500;
  const BEHIND = { name: "Behind" };
  const WRITES_A_TASK = 1000;
  const LONG_TEXT = 1_000_000;
  const OPEN_SECONDS = 20;
  let texts = new Map();
  let revision = 0; // The journal lists, under each revision, the keys that it wrote.
  let database;

  const isLong = (text) => text?.length > LONG_TEXT;
  const result = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });

  const open = async () => {
    const request = indexedDB.open("touban-saves");
    request.onupgradeneeded = () => {
      for (const name of ["texts", "bulk", "journal"]) request.result.createObjectStore(name);
    };
    const opened = await result(request);
    opened.onversionchange = () => opened.close();
    return opened;
  };

  // Throws if the browser has closed the connection, as Safari may for a tab in the background.
  const begin = (mode) => {
    const names = ["texts", "bulk", "journal"];
    const transaction = database.transaction(names, mode, { durability: "strict" });
    const storeOf = (key) => transaction.objectStore(key.startsWith("bulk/") ? "bulk" : "texts");
    return { transaction, storeOf, journal: transaction.objectStore("journal") };
  };

  const note = (keys, values) =>
    keys.forEach((key, place) => {
      if (values[place] === undefined) texts.delete(key);
      else if (!key.startsWith("bulk/")) texts.set(key, values[place]);
    });

  const readAll = async ({ storeOf, journal }) => {
    const requests = [storeOf("").getAllKeys(), storeOf("").getAll()];
    requests.push(journal.openKeyCursor(null, "prev"));
    const [keys, values, last] = await Promise.all(requests.map(result));
    texts = new Map();
    note(keys, values);
    revision = last?.key ?? 0;
  };

  const connect = async (opened) => {
    database = opened ?? (await open());
    await readAll(begin("readonly"));
  };

  // Says whether another tab wrote anything.
  const catchUp = async () => {
    const [reading, since] = [begin("readonly"), revision];
    const entries = await result(reading.journal.getAll(IDBKeyRange.lowerBound(since, true)));
    if (entries.includes(null)) return readAll(reading).then(() => true);
    const keys = [...new Set(entries.flat())].filter((key) => !key.startsWith("bulk/"));
    const values = await Promise.all(keys.map((key) => result(reading.storeOf(key).get(key))));
    if (since + entries.length <= revision) return false;
    note(keys, values);
    revision = since + entries.length;
    return true;
  };

  const jot = (key, text) => {
    try {
      localStorage.setItem(key, text);
    } catch {
      // Saves do not depend on it: other tabs also catch up when they are shown, or write.
    }
  };

  // WebKit drops the transaction of a page that is being left, so the next start is left a copy.
  let leaving = false;
  let unfinished;
  const leaveCopy = () => unfinished && jot(UNFINISHED, JSON.stringify(unfinished));
  const finishCopy = async () => {
    const [next, keys, values] = JSON.parse(localStorage.getItem(UNFINISHED)) ?? [];
    if (next === revision + 1) await write(keys, values.map((text) => text ?? undefined));
    localStorage.removeItem(UNFINISHED);
  };
  for (const type of ["beforeunload", "pagehide"]) {
    addEventListener(type, () => {
      leaving = true;
      leaveCopy();
      setTimeout(() => (leaving = false)); // The user may stay, or come back.
    });
  }

  // Adding the next revision fails, and aborts all, if another tab has taken it. Nothing is read
  // first, so a transaction that begins as the page closes can still complete.
  const commit = (next, keys, values) =>
    new Promise((resolve, reject) => {
      const { transaction, storeOf, journal } = begin("readwrite");
      let taken = false;
      transaction.onabort = () => reject(taken ? BEHIND : (transaction.error ?? Error()));
      transaction.oncomplete = () => {
        if (next > revision) note(keys, values);
        revision = Math.max(revision, next);
        resolve();
      };
      // A request's answer may make more in the same transaction, so many need not block the page.
      const writeFrom = (start) => {
        try {
          const end = Math.min(keys.length, leaving ? Infinity : start + WRITES_A_TASK);
          let request;
          for (let place = start; place < end; place++) {
            const [key, text] = [keys[place], values[place]];
            request = text === undefined ? storeOf(key).delete(key) : storeOf(key).put(text, key);
          }
          if (end < keys.length) return void (request.onsuccess = () => writeFrom(end));
          if (next > JOURNAL_LENGTH) journal.put(null, next - JOURNAL_LENGTH);
          // Last, and committed by hand only if the page may not live to hear the answers: after
          // `commit`, Firefox aborts for a failure of the last request alone.
          journal.add(keys, next).onerror = ({ target }) =>
            (taken = target.error.name === "ConstraintError");
          if (leaving) transaction.commit();
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      };
      writeFrom(0);
    });

  // Gives "stored", "behind" or the name of an error.
  const write = async (keys, values) => {
    unfinished = [revision + 1, keys, values];
    if (leaving) leaveCopy();
    try {
      // Copying much to the disk takes a frame of its own.
      const much = keys.length > WRITES_A_TASK || values.some(isLong);
      if (much && !leaving) await new Promise((resolve) => setTimeout(resolve));
      await commit(...unfinished);
      jot(SIGNAL, revision);
      return "stored";
    } catch ({ name }) {
      const recover = { Behind: catchUp, InvalidStateError: connect }[name];
      return recover?.().then(() => "behind", (error) => error.name) ?? name;
    } finally {
      unfinished = undefined;
    }
  };

  const fetchTexts = async (keys) => {
    const { storeOf } = begin("readonly");
    return Promise.all(keys.map((key) => result(storeOf(key).get(key))));
  };

  const reconnect = () => connect().then(() => saves.onnews());
  const follow = () =>
    saves.available &&
    catchUp()
      .then((news) => news && saves.onnews(), reconnect)
      .catch(console.warn);
  addEventListener("storage", ({ key }) => key === SIGNAL && follow());
  // Not on the way out: a read left unfinished in WebKit's page cache blocks every later write.
  for (const type of ["visibilitychange", "pageshow", "focus"]) {
    addEventListener(type, () => document.hidden || leaving || follow());
  }

  // Pyodide copies a string a character at a time, and bytes all at once.
  const handed = (text) => (isLong(text) ? new TextEncoder().encode(text) : text);
  const keysWith = (prefix) => [...texts.keys()].filter((key) => key.startsWith(prefix));
  const withFirstLine = (key) => `${key}\n${texts.get(key).split("\n", 1)[0]}`;

  const late = new Promise((_, reject) => setTimeout(reject, OPEN_SECONDS * 1000));
  const saves = (window.saves = {
    available: false,
    lasting: false,
    onnews() {},
    get: (key) => handed(texts.get(key)),
    find: (prefix) => keysWith(prefix).join("\n"),
    firstLines: (prefix) => keysWith(prefix).map(withFirstLine).join("\n"),
    write: (keys, values, then) => void write(keys, values).then(then),
    fetch: (keys, then) =>
      void fetchTexts(keys)
        .catch(() => reconnect().then(() => fetchTexts(keys)))
        .then((found) => found.map(handed), () => keys.map(() => {}))
        .then(then),
    persist: (then) => void navigator.storage?.persist?.().then(then, () => {}),
  });
  navigator.storage?.persisted?.().then((lasting) => (saves.lasting = lasting), () => {});
  saves.ready = Promise.race([open(), late])
    .then(connect)
    .then(() => finishCopy().catch(() => {}))
    .then(() => (saves.available = true), () => {});
}
