// Browser notifications: asking for them, and showing each once however many tabs are open.

const KEY = "notified";
const REMEMBERED = 50;
const CLAIM_MS = 10_000;
const STATES = {
  granted: "On in this browser, while a Perdure tab is open.",
  denied: "Blocked. Allow them in this browser's settings for the site.",
  default: "Shown by this browser while a Perdure tab is open, even in the background.",
  missing: "This browser cannot show them here. A webhook can reach your phone.",
};

const permission = () => (window.Notification && navigator.locks ? Notification.permission : "missing");

export const mayNotify = () => permission() === "granted";

export function offerNotifications(card) {
  const button = card.querySelector("button");
  const show = () => {
    card.querySelector("[role=status]").textContent = STATES[permission()];
    button.hidden = permission() !== "default";
  };
  button.addEventListener("click", () => Notification.requestPermission().then(show));
  show();
}

export function notifyOnce({ id, title, text, link }) {
  if (!mayNotify()) return;
  const show = () => {
    const shown = JSON.parse(localStorage.getItem(KEY) ?? "[]");
    if (shown.includes(id)) return;
    localStorage.setItem(KEY, JSON.stringify([...shown, id].slice(-REMEMBERED)));
    new Notification(title, { body: text, tag: id, icon: "/static/favicon.svg" }).onclick = () => {
      window.focus();
      if (!document.getElementById(id)) location.assign(link);
    };
  };
  // What one tab stores can reach another later than a lock does, so the first keeps its claim for a while.
  const claim = async (lock) => {
    if (!lock) return;
    await navigator.locks.request(KEY, show);
    await new Promise((release) => setTimeout(release, CLAIM_MS));
  };
  // Some phones grant the permission and then refuse a page's own notifications.
  navigator.locks.request(`${KEY}:${id}`, { ifAvailable: true }, claim).catch((error) => console.warn(error));
}
