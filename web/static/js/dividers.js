// The line that opens a new day or sitting: "Tue 3 March, 09:12 · after 3 weeks".

const HOUR = 3_600;
const DAY = 24 * HOUR;
const UNITS = [["year", 365 * DAY], ["month", 30 * DAY], ["week", 7 * DAY], ["day", DAY]];

export function placeDividers(messages) {
  messages.forEach((message, index) => {
    const text = label(message.dataset, messages[index - 1]?.dataset);
    const old = message.querySelector(".divider");
    if (text === (old?.textContent ?? "")) return;
    old?.remove();
    if (text) message.prepend(Object.assign(document.createElement("p"), { className: "divider", textContent: text }));
  });
}

function label({ day, clock, at }, previous) {
  const gap = previous ? at - previous.at : 0;
  if (previous?.day === day) return gap > HOUR ? clock : "";
  if (!clock) return day; // Imported with no date.
  const [unit, length] = UNITS.find(([, seconds]) => gap >= 2 * seconds) ?? [];
  return `${day}, ${clock}${unit ? ` · after ${Math.floor(gap / length)} ${unit}s` : ""}`;
}
