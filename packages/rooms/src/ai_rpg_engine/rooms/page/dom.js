// Describe the page with `h`, and `draw` changes only what differs, so focus, scrolling, open folds and a screen
// reader's place survive other people's moves. Strings only ever become text nodes.

const SVG = "http://www.w3.org/2000/svg";
const drawn = new WeakMap();

/** `h("p.faint", props?, ...children)`. `key` tells siblings apart, `vars` sets CSS variables, `on…` are handlers. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const props = rest[0]?.constructor === Object ? rest.shift() : {};
  const names = [...classes, props.class].filter(Boolean).join(" ");
  const children = rest.flat(Infinity).filter((child) => child || child === 0);
  return new Part(tag, `${selector}/${props.key ?? props.id ?? ""}`, { ...props, class: names || null }, children);
}

class Part {
  constructor(tag, key, props, children) {
    Object.assign(this, { tag, key, props, children });
  }
}

export function draw(parent, parts) {
  const counts = new Map();
  const wanted = new Map();
  for (const part of parts) {
    const key = part instanceof Part ? part.key : "#text";
    counts.set(key, (counts.get(key) ?? 0) + 1);
    wanted.set(`${counts.get(key)} ${key}`, part);
  }
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    if (wanted.has(drawn.get(node)?.key)) kept.set(drawn.get(node).key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, part] of wanted) {
    const node = kept.get(key) ?? create(parent, part);
    if (part instanceof Part) update(node, drawn.get(node)?.props ?? {}, part);
    else if (node.data !== String(part)) node.data = part;
    drawn.set(node, { key, props: part.props });
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function create(parent, part) {
  if (!(part instanceof Part)) return document.createTextNode("");
  return document.createElementNS(part.tag === "svg" ? SVG : parent.namespaceURI, part.tag);
}

function update(node, before, { props, children }) {
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (name === "key" || value === before[name]) continue;
    if (name.startsWith("on")) node[name] = value ?? null;
    else if (name === "vars") {
      for (const key of Object.keys({ ...before.vars, ...value })) node.style.setProperty(`--${key}`, value?.[key] ?? "");
    } else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  draw(node, children);
}
