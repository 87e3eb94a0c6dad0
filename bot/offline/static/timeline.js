// Keep the newest message in sight, unless the reader has scrolled up. simcord takes a message
// box or a picture that changes size for the reader scrolling.
{
  const view = ui.timeline;
  let following = true;
  let newest;
  let last = { top: 0, size: "" };
  const follow = () => { if (following) view.scrollTop = view.scrollHeight; };

  view.addEventListener("scroll", () => {
    const now = { top: view.scrollTop, size: `${view.scrollHeight} ${view.clientHeight}` };
    if (view.scrollHeight - now.top - view.clientHeight < 4) following = true;
    else if (now.size === last.size && now.top < last.top) following = false;
    last = now;
  }, { passive: true });

  const sizes = new ResizeObserver(() => {
    follow();
    last = { top: view.scrollTop, size: `${view.scrollHeight} ${view.clientHeight}` };
  });
  sizes.observe(ui.messageList);
  sizes.observe(view);

  onDemo(() => {
    const id = ui.messageList.lastElementChild?.dataset.messageId;
    following ||= id !== newest;
    newest = id;
    follow();
  });
}

// Count down. simcord words "in 30 seconds" once, as of the moment that it last published.
{
  const words = new Intl.RelativeTimeFormat("en-US", { numeric: "auto" });
  const units = [["week", 604800], ["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  const isRelative = /^(in |now$|tomorrow$|yesterday$|next |last )| ago$/;

  function countDown() {
    const published = state.snapshot?.publication.publishedAt;
    if (!published) return;
    const now = Date.parse(state.profile.presentationTime) + Date.now() - Date.parse(published);
    for (const stamp of ui.messageList.querySelectorAll("time.discord-timestamp")) {
      if (!isRelative.test(stamp.textContent)) continue;
      const seconds = (Date.parse(stamp.dateTime) - now) / 1000;
      const [unit, size] = units.find(([, each]) => Math.abs(seconds) >= each) ?? units.at(-1);
      const text = words.format(Math.round(seconds / size), unit);
      if (stamp.textContent !== text) stamp.textContent = text;
    }
  }
  onDemo(countDown);
  setInterval(countDown, 250);
}

// Opening a menu draws every message again. Its pictures would collapse until they had reloaded,
// which moves the menu out of sight, and that closes it.
{
  const pictures = () => [...ui.messageList.querySelectorAll(".media-lightbox-trigger img")];
  const owner = (picture) => picture.closest("[data-message-id]").dataset.messageId;
  const render = renderSnapshot;
  renderSnapshot = (...drawing) => {
    const boxes = new Map(pictures().map((each) => [owner(each), each.getBoundingClientRect()]));
    const top = ui.timeline.scrollTop;
    render(...drawing);
    const loading = pictures().filter((each) => !each.src && boxes.has(owner(each)));
    for (const picture of loading) {
      const box = boxes.get(owner(picture));
      picture.style.cssText = `display: block; width: ${box.width}px; height: ${box.height}px`;
      picture.addEventListener("load", () => picture.removeAttribute("style"), { once: true });
    }
    if (loading.length) ui.timeline.scrollTop = top;
  };
}
