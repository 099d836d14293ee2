// The newcomer's card.

export function startWelcome() {
  const card = document.getElementById("welcome");
  if (!card) return;
  card.elements.zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
  card.addEventListener("settings-changed", () => document.dispatchEvent(new Event("ready-to-write")));
}
