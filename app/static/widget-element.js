// Defines <robots-tester>. The WebAssembly is fetched once, when the first of them nears the viewport.

const ATTRIBUTES = ["agent", "urls", "readonly", "view"];
const MOST_RESTARTS = 3;
const RESTART = Symbol();
const APP_URL = new URL("..", import.meta.url).href;

/** @type {Promise<{ widget: typeof import("./widget.js"), sheet: CSSStyleSheet }> | undefined} */
let loading;
/** @type {Promise<void> | undefined} */
let learning;
let restarts = 0;
/** @type {Set<RobotsTester>} */
const connected = new Set();

// A Rust panic surfaces as a trap. Each element holds its own text, so a fresh copy of the program carries on.
addEventListener("error", ({ error }) => {
  if (
    error instanceof WebAssembly.RuntimeError &&
    error.stack?.includes("widget_bg.wasm") &&
    restarts++ < MOST_RESTARTS
  ) {
    loading = learning = undefined;
    for (const element of connected) element[RESTART]();
  }
});

/** @param {URL} address */
async function textAt(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
  return response.text();
}

async function load() {
  const styles = textAt(new URL("widget.css", import.meta.url));
  // A module runs once for each address.
  const afresh = `./widget.js#${restarts}`;
  /** @type {typeof import("./widget.js")} */
  const widget = await (restarts ? import(afresh) : import("./widget.js"));
  const [sheet] = await Promise.all([styles.then((text) => new CSSStyleSheet().replace(text)), widget.default()]);
  return { widget, sheet };
}

class RobotsTester extends HTMLElement {
  static observedAttributes = ["lang", ...ATTRIBUTES];

  /** @type {import("./widget.js").Tester | undefined} */
  #tester;
  /** The text as edited, which outlives removal from the page. @type {string | undefined} */
  #edited;
  #nearing = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && this.#mount(), {
    rootMargin: "400px",
  });
  #rewritten = new MutationObserver(() => {
    this.#edited = undefined;
    this.#tester?.set("text", this.textContent);
  });

  /** The robots.txt as it now stands. */
  get value() {
    return (
      this.#edited ??
      this.textContent
        .trim()
        .replace(/^[ \t]+/gm, "")
        .concat("\n")
    );
  }

  connectedCallback() {
    connected.add(this);
    this.#nearing.observe(this);
    this.#rewritten.observe(this, { childList: true, characterData: true, subtree: true });
  }

  disconnectedCallback() {
    connected.delete(this);
    this.#nearing.disconnect();
    this.#tester?.free();
    this.#tester = undefined;
  }

  async [RESTART]() {
    if (!this.#tester) return;
    this.#tester = undefined;
    (await this.#mount())?.set("restarted");
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name !== "lang") this.#tester?.set(name, this.getAttribute(name));
    else if (this.#tester)
      this.#learnLanguage().then((known) => this.#tester?.set(name, known ? this.#language : null));
  }

  get #language() {
    return this.closest("[lang]")?.getAttribute("lang") ?? navigator.language;
  }

  /** Turkish is fetched when first needed. Gives false if that fails, and the next widget tries again. */
  async #learnLanguage() {
    if (!/^tr\b/i.test(this.#language)) return true;
    learning ??= Promise.all([textAt(new URL("turkish.txt", import.meta.url)), loading]).then(([text, loaded]) =>
      loaded?.widget.learnTurkish(text),
    );
    return learning.then(
      () => true,
      () => {
        learning = undefined;
        return false;
      },
    );
  }

  // Until this succeeds there is no shadow root, so the inline text stays on show.
  async #mount() {
    this.#nearing.disconnect();
    loading ??= load();
    const [{ widget, sheet }, isKnown] = await Promise.all([loading, this.#learnLanguage()]);
    if (this.#tester || !this.isConnected) return;
    const root = this.shadowRoot ?? this.#attach(sheet);
    const parent = document.createElement("div");
    root.replaceChildren(parent);
    this.#tester = new widget.Tester(parent, APP_URL, (/** @type {string} */ value) => {
      this.#edited = value;
      // A listener may set an attribute, which must not re-enter the widget.
      queueMicrotask(() =>
        this.dispatchEvent(new CustomEvent("change", { bubbles: true, composed: true, detail: { value } })),
      );
    });
    this.#tester.set("lang", isKnown ? this.#language : null);
    for (const name of ATTRIBUTES) this.attributeChangedCallback(name);
    this.#tester.set("text", this.textContent);
    if (this.#edited !== undefined) this.#tester.set("edited", this.#edited);
    return this.#tester;
  }

  /** @param {CSSStyleSheet} sheet */
  #attach(sheet) {
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    // Docs sites bind keys such as "/" and the arrows, and cannot see that a field in here has the focus.
    for (const kind of ["keydown", "keypress", "keyup"])
      root.addEventListener(kind, (event) => event.stopPropagation());
    return root;
  }
}

if (!customElements.get("robots-tester")) customElements.define("robots-tester", RobotsTester);
