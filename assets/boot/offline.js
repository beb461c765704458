// The service worker of a hosted copy. It answers from its own copy at once, then fetches the
// host's for next time, so a new version needs no change here.
const { scope } = registration;
const FILES = ["", "manifest.webmanifest", "icon-192.png", "icon-512.png"].map(
  (name) => scope + name,
);
// The page's last element. Some hosts add scripts of their own after it.
const WHOLE = /<template id="licences">[^]*<\/html>/;

const refresh = async (file) => {
  const response = await fetch(file, { cache: "no-cache" });
  // A redirect would be to a sign-in page or the like.
  if (!response.ok || response.redirected) throw new Error(`${file}: ${response.status}`);
  // A host in the middle of an upload serves the start of the page as if it were all.
  const cutShort = file === scope && !WHOLE.test(await response.clone().text());
  if (cutShort) throw new Error(`${file} is cut short`);
  await (await caches.open("touban")).put(file, response);
};

addEventListener("install", (event) => event.waitUntil(Promise.all(FILES.map(refresh))));

addEventListener("fetch", (event) => {
  const file = event.request.url.split(/[?#]/)[0].replace(/\/index\.html$/, "/");
  if (!FILES.includes(file)) return;
  const kept = caches.match(file, { cacheName: "touban" });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
  // Offline, or with the host down, the kept copy stays.
  event.waitUntil(kept.then(() => refresh(file)).catch(() => {}));
});
