// A row of links to the groups of a long page, which marks the one that is being read.

const READING_LINE_PX = 120;

export function followContents(contents, scroller) {
  const links = [...contents.querySelectorAll("a")];

  function mark() {
    const line = scroller.getBoundingClientRect().top + READING_LINE_PX;
    const begun = links.filter((link) => document.querySelector(link.hash).getBoundingClientRect().top <= line);
    const current = begun.at(-1) ?? links[0];
    for (const link of links) link.ariaCurrent = link === current ? "true" : null;
  }

  scroller.addEventListener("scroll", mark, { passive: true });
  mark();
}
