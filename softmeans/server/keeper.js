// Keeps a tab's work in the browser. The settings are in sessionStorage, which ends with the tab.
// Files are too large for that and go to IndexedDB, encrypted by a key that is among the settings.

const NAME = "softmeans";
const LIFETIME = 30 * 24 * 3600; // seconds since a tab last used a file
const RETRY = 1000; // milliseconds

const otherTabs = new BroadcastChannel(NAME);
const restorings = new Map(); // by token
let latest; // what the server last asked of this page
let wasLive = false; // whether this page has had a session before
let storing = Promise.resolve();

// Streamlit calls this with the work to keep or, at the start of a session, with none.
export async function serve({ data, setTriggerValue }) {
  latest = { ...data, report: (news) => setTriggerValue("news", news) };
  if (data.work) return keep();
  if (!restorings.has(data.token)) restorings.set(data.token, restore(data.token));
  const work = await restorings.get(data.token);
  if (latest.token === data.token && !latest.work) latest.report({ work, wasLive });
}

// A duplicated tab shares its files, and may have deleted one that this tab still needs.
otherTabs.onmessage = () => latest?.work && keep();

// Streamlit reconnects to a new server without running the app, and so would lose the next click.
const app = document.querySelector("[data-test-connection-state]");
new MutationObserver(() => {
  if (app.dataset.testConnectionState === "CONNECTED") latest?.report({});
}).observe(app ?? document.body, { attributeFilter: ["data-test-connection-state"] });

function keep() {
  const asked = latest;
  wasLive = true;
  // It tells the server that this browser is worth asking.
  document.cookie = `${NAME}=1; max-age=${LIFETIME}; path=/; samesite=strict`;
  storing = storing
    .then(() => asked === latest && store(asked))
    .catch(() => asked === latest && !asked.failed && asked.report({ failed: true }));
}

async function store({ token, work, files }) {
  const before = kept()?.files ?? [];
  const write = () => sessionStorage.setItem(NAME, JSON.stringify({ work, files }));
  if (files.every((name) => before.includes(name))) write();
  for (const name of files) {
    await inStore("used", (used) => used.put(Date.now(), name));
    if (await inStore("files", (stored) => stored.count(name))) continue;
    const bytes = await request(token, name).then((reply) => reply.ok && reply.arrayBuffer(), () => {});
    if (!bytes) return; // The session has moved on or gone, and will ask again.
    await inStore("files", (stored) => stored.put(bytes, name));
  }
  write();
  const dropped = before.filter((name) => !files.includes(name));
  for (const name of dropped) await remove(name);
  if (dropped.length) otherTabs.postMessage("dropped");
}

async function restore(token) {
  const { work = null, files = [] } = kept() ?? {};
  for (const name of files) {
    const body = await inStore("files", (stored) => stored.get(name)).catch(() => {});
    // To go on without a file would be to drop it, so a broken connection is waited out.
    while (body && latest.token === token) {
      if (await request(token, name, { method: "PUT", body }).catch(() => {})) break;
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  }
  removeUnused(files).catch(() => {});
  return work;
}

function kept() {
  try {
    return JSON.parse(sessionStorage.getItem(NAME));
  } catch {
    return null; // Storage is switched off.
  }
}

function request(token, name, options = {}) {
  const address = new URL(`../softmeans-kept/${name}`, import.meta.url);
  return fetch(address, { headers: { token }, ...options });
}

async function removeUnused(except) {
  for (const name of await inStore("used", (used) => used.getAllKeys())) {
    const age = Date.now() - (await inStore("used", (used) => used.get(name)));
    if (age > 1000 * LIFETIME && !except.includes(name)) await remove(name);
  }
}

async function remove(name) {
  for (const store of ["files", "used"]) await inStore(store, (entries) => entries.delete(name));
}

function inStore(name, act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME);
    opening.onerror = reject;
    opening.onupgradeneeded = () => ["files", "used"].map((n) => opening.result.createObjectStore(n));
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(name, "readwrite");
      const asked = act(transaction.objectStore(name));
      transaction.oncomplete = () => resolve(asked.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
}
