// The newcomer's card.

export function startWelcome() {
  const card = document.getElementById("welcome");
  if (!card) return;
  card.elements.zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
  // Someone who simply starts talking has answered it, with whatever it holds.
  document.addEventListener("message-sent", () => card.isConnected && card.requestSubmit());
  card.addEventListener("settings-changed", () => document.dispatchEvent(new Event("ready-to-write")));
}
