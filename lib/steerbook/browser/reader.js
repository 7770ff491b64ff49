// Lists what is in or near the viewport, in reading order, as lines of text and controls.
// It relies on HTML and ARIA alone, so that every site is read the same way.
() => {
  const MARGIN = 100;
  const CARD_CHARACTERS = 200;
  const CONTROL =
    "a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=checkbox], " +
    "[role=radio], [role=switch], [role=tab], [role=menuitem], [role=option]";
  const CARD = "li, tr, article, aside, form, label, [role=listitem], [role=row]";
  const GROUP = "li, tr, article, [role=listitem], [role=row]";
  const SILENT = "script, style, noscript, template, svg, iframe, [aria-hidden=true], [inert]";
  const BUTTON_TYPES = ["button", "submit", "reset", "image"];

  const shown = (node) => node.checkVisibility({ visibilityProperty: true });
  const near = (box) =>
    box.width > 0 && box.height > 0 &&
    box.bottom > -MARGIN && box.top < innerHeight + MARGIN && box.right > 0 && box.left < innerWidth;
  const childrenOf = (node) => {
    const slotted = node.assignedNodes?.() ?? [];
    return slotted.length ? slotted : (node.shadowRoot ?? node).childNodes;
  };

  const labelText = (label) =>
    [...label.childNodes].filter((child) => !child.matches?.(CONTROL)).map((child) => child.textContent).join("");

  const nameOf = (node) => {
    const ids = (node.getAttribute("aria-labelledby") ?? "").split(/\s+/);
    const names = [
      ids.map((id) => node.getRootNode().getElementById(id)?.textContent ?? "").join(" "),
      node.getAttribute("aria-label"),
      [...(node.labels ?? [])].map(labelText).join(" "),
      node.matches("input") && BUTTON_TYPES.includes(node.type) ? node.value || node.alt || node.type : "",
      node.matches("select, textarea") ? "" : node.innerText,
      node.querySelector("img[alt]")?.alt,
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
    return node.matches("a[href]") && /^(?!javascript:)/i.test(node.href) ? "link" : "button";
  };

  const describe = (node) => {
    const role = roleOf(node);
    const untypeable = ["password", "file", "color", "range"].includes(node.type) || node.readOnly;
    const values = {
      field: () => (node.type === "password" ? "" : node.value),
      select: () => node.selectedOptions[0]?.label ?? "",
      checkbox: () => (node.checked || node.ariaChecked === "true" ? "checked" : "unchecked"),
    };
    return {
      name: nameOf(node),
      role,
      enabled: !node.matches(":disabled, [aria-disabled=true]") && !untypeable,
      value: values[role]?.() ?? "",
      options: role === "select" ? [...node.options].filter((o) => !o.disabled).map((o) => o.label) : [],
      href: role === "link" ? node.href : "",
      inForm: Boolean(node.form),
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

  const nodes = [];
  const lines = [];
  let line = null;
  const add = (part, box) => {
    if (!line) lines.push((line = { top: box.top, parts: [] }));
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
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(SILENT)) return;
    const { display } = getComputedStyle(node);
    if (display !== "contents" && !shown(node)) return;
    const block = node.matches("br") || !/^(inline|contents)/.test(display);
    const separate = () => block && (inCard ? space() : (line = null));
    separate();
    if (node.matches(CONTROL)) {
      const box = node.getBoundingClientRect();
      if (near(box)) add({ ...describe(node), index: nodes.push(node) - 1 }, box);
    } else {
      // A label's words already appear as its control's name.
      const repeats = node.matches("label") && node.control && shown(node.control);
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
  if (root) walk(root, false, false);

  const scroller = modal ?? document.scrollingElement ?? document.documentElement;
  window[Symbol.for("steerbook")] = { nodes, scroller };
  return {
    url: location.href,
    title: document.title,
    lines,
    modal: Boolean(modal),
    above: scroller.scrollTop,
    below: scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop,
    height: scroller.clientHeight,
  };
}
