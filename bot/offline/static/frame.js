// Who you are, the channel or your DMs, and the guide. These scripts are appended to simcord's
// app.js, and use its `state`, `ui` and `dispatch`.

function demoNode(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function demoButton(label, onClick) {
  const made = demoNode("button", "", label);
  made.type = "button";
  made.addEventListener("click", onClick);
  return made;
}

/** Text with `code` and **bold** in it. */
function demoMarked(text, code = (words) => demoNode("code", "", words)) {
  return text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return part[0] === "`" ? code(part.slice(1, -1)) : demoNode("b", "", part.slice(2, -2));
  });
}

function demoType(text) {
  commandPicker.exit();
  ui.composer.value = text;
  ui.composer.dispatchEvent(new Event("input", { bubbles: true }));
  ui.composer.focus();
}

/** Call `draw` with the server's `demo` facts whenever the page has been drawn. */
function onDemo(draw) {
  new MutationObserver(() => {
    if (state.snapshot?.demo) draw(state.snapshot.demo);
  }).observe(ui.app, { attributeFilter: ["aria-busy"] });
}

{
  document.title = "hazardbot demo";
  const people = demoNode("div", "demo-people", demoNode("span", "", "You are"));
  const places = demoNode("div", "demo-places");
  const guide = demoNode("aside", "demo-guide");
  const bar = demoNode("nav", "demo-bar", people, places);
  guide.hidden = true;
  ui.workspace.prepend(guide);
  ui.shell.prepend(bar);

  const go = (id, direct) => dispatch("viewer", { viewer_id: id, direct });
  let viewer;
  const channel = demoButton("", () => go(viewer, false));
  const unread = demoNode("span", "demo-unread");
  const direct = demoButton("DMs", () => go(viewer, true));
  direct.append(unread);
  places.append(channel, direct);
  const members = new Map();
  const read = new Map();

  function addGuide({ opening, steps }) {
    const show = (shown) => {
      guide.hidden = !shown;
      toggle.setAttribute("aria-expanded", String(shown));
    };
    const toggle = demoButton("?", () => show(guide.hidden));
    const close = demoButton("×", () => show(false));
    toggle.setAttribute("aria-label", "Instructions");
    close.setAttribute("aria-label", "Hide the instructions");
    close.className = "demo-close";
    const command = (text) => {
      const made = demoNode("code", "", text);
      made.title = "Put this in the message box";
      made.addEventListener("click", () => demoType(text));
      return made;
    };
    const items = steps.map((step) => demoNode("li", "", ...demoMarked(step, command)));
    guide.append(close, demoNode("p", "", opening), demoNode("ol", "", ...items));
    places.append(toggle);
    show(true);
  }

  onDemo((demo) => {
    viewer = state.viewerId;
    if (!members.size) {
      for (const { id, name } of demo.members) members.set(id, demoButton(name, () => go(id, false)));
      people.append(...members.values());
      channel.textContent = `#${demo.channel.name}`;
      if (demo.guide) addGuide(demo.guide);
    }
    for (const [id, button] of members) button.setAttribute("aria-pressed", String(id === viewer));
    channel.setAttribute("aria-pressed", String(!demo.direct));
    direct.setAttribute("aria-pressed", String(demo.direct));
    if (demo.direct) read.set(viewer, demo.received);
    unread.textContent = Math.max(0, demo.received - (read.get(viewer) ?? 0)) || "";
  });
}

// In direct messages, simcord leaves the mention of a server's channel as its number.
onDemo(({ direct, channel }) => {
  const mention = `<#${channel.id}>`;
  const texts = document.createTreeWalker(ui.messageList, NodeFilter.SHOW_TEXT);
  while (direct && texts.nextNode()) {
    const text = texts.currentNode;
    if (text.data.includes(mention)) text.data = text.data.replaceAll(mention, `#${channel.name}`);
  }
});
