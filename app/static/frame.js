// Fills the iframe form of the widget from the fragment.

import "./widget-element.js";

const tester = document.body.appendChild(document.createElement("robots-tester"));

function show() {
  const link = new URLSearchParams(location.hash.slice(1));
  for (const name of ["agent", "site", "staging", "theme", "readonly", "view", "compact"]) {
    const value = link.get(name);
    if (value === null) tester.removeAttribute(name);
    else tester.setAttribute(name, value);
  }
  // The rules scroll on their own, so that a verdict stays inside the frame. The compact form sees to that itself.
  tester.style.setProperty("--robots-tester-rules-height", link.has("compact") ? "" : "max(100px, 100vh - 330px)");
  tester.lang = link.get("lang") ?? navigator.language;
  tester.setAttribute(
    "urls",
    link
      .getAll("url")
      .map((url) => url.replaceAll(" ", "%20"))
      .join(" "),
  );
  tester.replaceChildren(Object.assign(document.createElement("pre"), { textContent: link.get("robots") ?? "" }));
}

show();
addEventListener("hashchange", show);
