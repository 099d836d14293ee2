const { questions, lines } = JSON.parse(document.getElementById("data").textContent);
const filters = document.getElementById("filters");
const UNLIMITED = "0";

// Strings become text nodes, so nothing in the data is ever read as markup.
function element(name, ...children) {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

function tag(text, failed) {
  return Object.assign(element("span", text), { className: failed ? "tag failed" : "tag" });
}

function line(number) {
  return [...lines[number].map((piece, index) => (index % 2 ? element("mark", piece) : piece)), "\n"];
}

function messages(title, said, view, wanted) {
  const rows = said.map(([id, text]) => {
    const found = view.found.includes(id);
    return element("p", tag(found ? "in the prompt" : "not in the prompt", found !== wanted), " ", text);
  });
  return rows.length ? [element("h3", title), ...rows] : [];
}

function body(question, view) {
  const graded = view.grade
    ? [element("h3", `The reader's answer (model-graded: ${view.grade.verdict})`), element("p", view.grade.reply)]
    : [];
  const prompt = view.prompt.flatMap(([role, numbers]) => [
    element("small", role),
    element("pre", ...numbers.flatMap(line)),
  ]);
  return [
    element("h3", question.unanswerable ? "Reference (the history has no answer)" : "Reference"),
    element("p", question.answer),
    ...graded,
    ...messages("Evidence", question.evidence, view, true),
    ...messages("Outdated evidence", question.outdated, view, false),
    element("h3", `Prompt, ${view.tokens.toLocaleString("en")} tokens`),
    ...(prompt.length ? prompt : [element("p", "The whole history, which is not repeated here.")]),
  ];
}

function entry(question, view) {
  const summary = element("summary", question.text, element("small", `${question.category} · ${question.id}`));
  if (view.failure) summary.append(tag(view.failure, true));
  const details = element("details", summary);
  details.addEventListener("toggle", () => details.append(...body(question, view)), { once: true });
  return details;
}

function show() {
  const { system, budget, category, failure, count } = filters.elements;
  const offered = questions[0].systems[system.value];
  for (const option of budget.options) option.disabled = !(option.value in offered);
  if (budget.value === UNLIMITED && !offered[UNLIMITED]) {
    budget.value = [...budget.options].find((option) => option.defaultSelected).value;
  }
  const shown = questions
    .map((question) => [question, question.systems[system.value][budget.value]])
    .filter(([question]) => !category.value || question.category === category.value)
    .filter(([, view]) => !failure.value || (view.failure && ["any", view.failure].includes(failure.value)));
  count.value = `${shown.length} of ${questions.length}`;
  document.getElementById("questions").replaceChildren(...shown.map((pair) => entry(...pair)));
}

filters.addEventListener("change", show);
show();
