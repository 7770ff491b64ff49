// Lists what is in or near the viewport, in reading order, as lines of text and controls.
// It relies on HTML and ARIA alone, so that every site is read the same way.
// In an iframe, `frames` is the way there, and `view` is the top window's viewport in the frame's coordinates.
({ forbid, frames, view }) => {
  view ??= { left: 0, top: 0, bottom: innerHeight };
  const MARGIN = 100;
  const CARD_CHARACTERS = 200;
  const CONTROL =
    "a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=checkbox], " +
    "[role=radio], [role=switch], [role=tab], [role=menuitem], [role=option]";
  const CARD = "li, tr, article, aside, form, label, [role=listitem], [role=row]";
  const GROUP = "li, tr, article, [role=listitem], [role=row]";
  const SILENT = "script, style, noscript, template, svg, [aria-hidden=true], [inert]";
  const BUTTON_TYPES = ["button", "submit", "reset", "image"];
  const FIELD = "input, select, textarea";
  const CARD_FIELD = /\bcc-|card.?(num|no\b|holder)|(credit|debit).?card|\b(cvc|cvv|csc|iban)|security.?code/i;
  const PAYS = new RegExp(
    "^\\W*(pay|purchase|donate|buy (it )?now|buy with|order now)\\b|\\b(and|&) (pay|buy)\\b|1-click|" +
      "\\b(place|confirm|complete|submit|make)( (your|my|the|a))? (order|purchase|payment|bid)\\b",
    "i",
  );

  const shown = (node) => node.checkVisibility({ visibilityProperty: true });
  const near = (box) =>
    box.width > 0 && box.height > 0 &&
    box.bottom > view.top - MARGIN && box.top < view.bottom + MARGIN && box.right > 0 && box.left < innerWidth;
  const childrenOf = (node) => {
    const slotted = node.assignedNodes?.() ?? [];
    return slotted.length ? slotted : (node.shadowRoot ?? node).childNodes;
  };

  const labelText = (label) =>
    [...label.childNodes].filter((child) => !child.matches?.(CONTROL)).map((child) => child.textContent).join("");

  // Many forms put a label before its field without tying the two together.
  const looseLabel = (node) => {
    const label = node?.matches(FIELD) && !node.labels?.length && node.previousElementSibling;
    return label && label.matches("label") && !label.control ? label : null;
  };

  const nameOf = (node) => {
    const ids = (node.getAttribute("aria-labelledby") ?? "").split(/\s+/);
    const names = [
      ids.map((id) => node.getRootNode().getElementById(id)?.textContent ?? "").join(" "),
      node.getAttribute("aria-label"),
      [...(node.labels ?? [])].map(labelText).join(" "),
      node.matches("input") && BUTTON_TYPES.includes(node.type) ? node.value || node.alt || node.type : "",
      node.matches("select, textarea") ? "" : node.innerText,
      node.querySelector("img[alt]")?.alt,
      looseLabel(node)?.textContent,
      node.getAttribute("title"),
      node.getAttribute("placeholder"),
      node.getAttribute("name"),
    ];
    return names.find((name) => name?.trim()) ?? "";
  };

  const roleOf = (node) => {
    if (node.matches("select")) return "select";
    if (node.matches("[type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch]")) return "checkbox";
    if (node.matches("textarea, input") && !BUTTON_TYPES.includes(node.type)) return "field";
    return node.matches("a[href]") && !/^(javascript:|#)/i.test(node.getAttribute("href")) ? "link" : "button";
  };

  const isSecret = (node) => {
    if (!node.matches(FIELD) || [...BUTTON_TYPES, "hidden", "checkbox", "radio"].includes(node.type)) return false;
    const hints = `${node.getAttribute("autocomplete")} ${node.name} ${node.id} ${nameOf(node)}`.replaceAll("_", " ");
    const password = node.type === "password" || /password|one-time-code/i.test(hints);
    return (forbid.includes("passwords") && password) || (forbid.includes("payments") && CARD_FIELD.test(hints));
  };
  const pays = (node) =>
    forbid.includes("payments") && ["button", "link"].includes(roleOf(node)) && PAYS.test(nameOf(node));
  const inFormWith = (node, test) => [...((node.form ?? node.closest("form"))?.elements ?? [])].some(test);

  const describe = (node) => {
    const role = roleOf(node);
    const untypeable = ["file", "color", "range"].includes(node.type) || node.readOnly;
    const secret = isSecret(node);
    const sendsSecret = inFormWith(node, (other) => other.value && isSecret(other));
    const forbidden = secret || pays(node) || (role === "button" && sendsSecret);
    const values = {
      field: () => (node.type === "password" ? "*".repeat(node.value.length) : node.value),
      select: () => node.selectedOptions[0]?.label ?? "",
      checkbox: () => (node.checked || node.ariaChecked === "true" ? "checked" : "unchecked"),
    };
    return {
      name: nameOf(node),
      role,
      enabled: !node.matches(":disabled, [aria-disabled=true]") && !untypeable && !forbidden,
      value: secret ? "" : values[role]?.() ?? "",
      options: role === "select" ? [...node.options].filter((o) => !o.disabled).map((o) => o.label) : [],
      href: role === "link" ? node.href : "",
      // Enter in a field presses its form's button.
      inForm: Boolean(node.form) && !sendsSecret && !inFormWith(node, pays),
      frames,
    };
  };

  const isCard = (node) => {
    if (node.textContent.replace(/\s+/g, " ").length > CARD_CHARACTERS || node.querySelector(GROUP)) return false;
    if (node.matches(CARD)) return true;
    // Many sites build cards from bare divs; what gives them away is a twin beside them.
    const twin = (other) => other?.tagName === node.tagName && other.className === node.className;
    return (
      node.querySelectorAll(CONTROL).length === 1 &&
      (twin(node.previousElementSibling) || twin(node.nextElementSibling))
    );
  };

  // A script can make any element a button; what gives it away is the cursor.
  const actsAsButton = (node, cursor) =>
    cursor === "pointer" &&
    node.parentElement && getComputedStyle(node.parentElement).cursor !== "pointer" &&
    !node.closest("label") && !node.shadowRoot && !node.querySelector(`${CONTROL}, iframe`) &&
    node.textContent.length <= CARD_CHARACTERS && nameOf(node);

  const nodes = [];
  const panes = [];
  const read = new Set();
  const lines = [];
  let line = null;
  const add = (part, box) => {
    if (!line) lines.push((line = { top: box.top - view.top, parts: [] }));
    if (typeof part === "string" && typeof line.parts.at(-1) === "string") line.parts.push(line.parts.pop() + part);
    else line.parts.push(part);
  };
  const space = () => line && add(" ");

  const range = document.createRange();
  const walk = (node, inCard, muted) => {
    if (node.nodeType === Node.TEXT_NODE) {
      if (!node.data.trim()) return space();
      range.selectNodeContents(node);
      const box = range.getBoundingClientRect();
      if (!muted && near(box)) add(node.data, box);
      return;
    }
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(SILENT) || read.has(node)) return;
    const { display, cursor, overflowY } = getComputedStyle(node);
    if (display !== "contents" && !shown(node)) return;
    const block = node.matches("br") || !/^(inline|contents)/.test(display);
    const separate = () => block && (inCard ? space() : (line = null));
    separate();
    if (/auto|scroll/.test(overflowY)) panes.push(node);
    if (node.matches("iframe")) {
      const box = node.getBoundingClientRect();
      const inner = { left: view.left - box.left, top: view.top - box.top, bottom: view.bottom - box.top };
      // Trackers are frames of a pixel or so.
      if (near(box) && box.height > 10) lines.push({ frame: nodes.push(node) - 1, view: inner });
      line = null;
    } else if (node.matches(CONTROL) || actsAsButton(node, cursor)) {
      const box = node.getBoundingClientRect();
      const place = [box.left - view.left, box.top - view.top, box.width, box.height];
      if (near(box)) add({ ...describe(node), box: place, index: nodes.push(node) - 1 }, box);
    } else {
      // A label's words already appear as its control's name.
      const repeats =
        node.matches("label") && (node.control ? shown(node.control) : looseLabel(node.nextElementSibling));
      const card = inCard || (block && node !== root && isCard(node));
      const folded = node.matches("details:not([open])");
      for (const child of childrenOf(node)) {
        if (!folded || child.matches?.("summary")) walk(child, card, muted || repeats);
      }
    }
    separate();
  };

  const modal = [...document.querySelectorAll("dialog:modal, [aria-modal=true]")]
    .filter((node) => shown(node) && !node.closest(SILENT) && near(node.getBoundingClientRect()))
    .at(-1);
  const root = modal ?? document.body;
  // A consent banner floats above the page but comes last in it, where a long page would cut it off.
  for (const banner of modal ? [] : document.querySelectorAll("dialog[open], [role=dialog], [role=alertdialog]")) {
    if (getComputedStyle(banner).position !== "fixed" || banner.closest(SILENT)) continue;
    walk(banner, false, false);
    read.add(banner);
  }
  if (root) walk(root, false, false);

  // Some sites hold the page still and scroll a pane inside it.
  const scrolls = (node) => node.scrollHeight > node.clientHeight;
  const page =
    modal ?? document.scrollingElement ?? document.documentElement ?? document.createElement("html");
  const scroller =
    [page, ...panes.filter((pane) => pane.clientHeight > innerHeight / 2)].find(scrolls) ?? page;
  window[Symbol.for("steerbook")] = { nodes, scroller };
  return {
    url: location.href,
    title: document.title,
    lines,
    modal: Boolean(modal),
    scroll: {
      above: scroller.scrollTop,
      below: scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop,
      height: scroller.clientHeight,
      frames,
    },
  };
}
