// Defines <robots-tester>. The WebAssembly is fetched once, when the first of them nears the viewport.

const ATTRIBUTES = ["agent", "urls", "site", "staging", "readonly", "view", "compact"];
const MOST_RESTARTS = 3;
const RESTART = Symbol();
const APP_URL = new URL("..", import.meta.url).href;

/** @type {Promise<{ widget: typeof import("./widget.js"), sheet: CSSStyleSheet }> | undefined} */
let loading;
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
    loading = undefined;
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
    this.#tester?.set("text", this.#given);
  });

  /**
   * The inline text without the page's indentation. Blank lines stay, since they count in line numbers and for Yandex.
   * The line break after the opening tag is not one of them; after `<pre>`, the HTML parser has dropped it already.
   */
  get #given() {
    const pre = this.querySelector("pre");
    const text = pre ? pre.textContent : this.textContent.replace(/^[ \t]*\r?\n/, "");
    const lines = text.replace(/^[ \t]+/gm, "");
    return lines === "" || lines.endsWith("\n") ? lines : `${lines}\n`;
  }

  /** The robots.txt as it now stands. */
  get value() {
    return this.#edited ?? this.#given;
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
    this.#tester?.set(name, name === "lang" ? this.#language : this.getAttribute(name));
  }

  get #language() {
    return this.closest("[lang]")?.getAttribute("lang") ?? navigator.language;
  }

  // Until this succeeds there is no shadow root, so the inline text stays on show.
  async #mount() {
    this.#nearing.disconnect();
    loading ??= load();
    const { widget, sheet } = await loading;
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
    for (const name of RobotsTester.observedAttributes) this.attributeChangedCallback(name);
    this.#tester.set("text", this.#given);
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
