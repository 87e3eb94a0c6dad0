// A command typed whole is sent as text, which the server runs or complains of.
{
  const complaint = demoNode("p", "demo-complaint");
  complaint.setAttribute("role", "alert");
  ui.composerForm.prepend(complaint);
  let said = "";
  onDemo((demo) => {
    if (demo.complaint !== said) complaint.replaceChildren(...demoMarked(demo.complaint).filter(Boolean));
    said = demo.complaint;
    document.body.classList.toggle("demo-working", Boolean(state.pendingAction));
  });

  const typed = () => ui.composer.value.trim().toLowerCase();
  const closePicker = () => ui.composer.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));

  // Enter would pick `/status` from the list, and a second Enter send it.
  let browsed = false;
  ui.composer.addEventListener("input", () => { browsed = false; });
  window.addEventListener("keydown", (event) => {
    if (event.target !== ui.composer) return;
    browsed ||= event.key === "ArrowDown" || event.key === "ArrowUp";
    if (event.key !== "Enter" || event.shiftKey || browsed) return;
    const isWhole = state.snapshot?.demo.bare.some((name) => typed() === `/${name}`);
    if (isWhole || /^\/.*:/.test(typed())) closePicker();
  }, true);

  // simcord drops a line that is sent while it is busy.
  let waiting;
  window.addEventListener("submit", (event) => {
    if (event.target !== ui.composerForm || !ui.composer.isConnected) return;
    closePicker();
    clearTimeout(waiting);
    if (!actions.admissionBlocked() || state.closed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    waiting = setTimeout(() => ui.composerForm.requestSubmit(), 50);
  }, true);
}
