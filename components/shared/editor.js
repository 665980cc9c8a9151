// streamlit-ace reports a change 200 ms after the last key, so a click in that time would act on old text.
// Such a click is held until the editor has reported. So is one that would leave the page, or download from it,
// ahead of a field or table cell. Editors also follow the page's theme and the window's height.
(() => {
  if (window.schemalabEditors) return;
  window.schemalabEditors = true;
  const LONGEST_HOLD_MS = 3000;
  const SIDE = '[class*="st-key-side-"]';
  const known = new WeakSet();
  const scrolledFor = new WeakMap();
  const unreported = new Set();
  let held = null;
  let holdTimer;

  const frames = () => [...document.querySelectorAll('iframe[title*="streamlit_ace"]')];
  const editorIn = (frame) => frame.contentDocument?.querySelector(".ace_editor")?.env?.editor;

  function adopt(frame) {
    const editor = editorIn(frame);
    if (!editor) return;
    if (!known.has(editor)) {
      known.add(editor);
      editor.renderer.once("afterRender", () => setTimeout(adopt, 30, frame));
      editor.on("change", () => unreported.add(frame));
      // Ace's own checker would replace our findings, and its word suggestions take over the Enter key.
      editor.setOptions({ useWorker: false, enableLiveAutocompletion: false, showFoldWidgets: false });
      Object.assign(editor.container.style, { borderRadius: "8px", boxSizing: "border-box", border: "1px solid #8885" });
      frame.contentDocument.body.style.margin = 0;
      Object.assign(editor.container.parentElement.style, { boxShadow: "none", background: "none" });
      editor.renderer.setScrollMargin(4, 4);
      if (frame.closest(SIDE)) fillFrame(frame, editor);
    }
    scrollToMark(frame, editor);
    const dark = pageIsDark();
    const theme = dark ? "ace/theme/tomorrow_night" : "ace/theme/chrome";
    if (editor.getTheme() !== theme) editor.setTheme(theme);
  }

  function fillFrame(frame, editor) {
    frame.contentDocument.body.style.overflow = "hidden";
    editor.container.style.setProperty("height", "100vh", "important");
    editor.resize();
  }

  // Never while someone is typing there.
  function scrollToMark(frame, editor) {
    const mark = frame.closest(SIDE)?.querySelector(".sl-scroll-mark")?.dataset;
    if (!mark || scrolledFor.get(editor) === mark.subject || !editor.container.querySelector(".ace_line")) return;
    scrolledFor.set(editor, mark.subject);
    if (document.activeElement !== frame) editor.scrollToLine(mark.line - 1);
  }

  function pageIsDark() {
    return getComputedStyle(document.querySelector(".stApp")).colorScheme === "dark";
  }

  function release() {
    const target = held;
    held = null;
    clearTimeout(holdTimer);
    unreported.clear();
    fieldChanged = false;
    target?.click();
  }

  window.addEventListener("message", (event) => {
    const frame = frames().find((candidate) => candidate.contentWindow === event.source);
    if (!frame) return;
    adopt(frame);
    if (event.data.type === "streamlit:setComponentValue" && event.data.value === editorIn(frame)?.getValue()) {
      unreported.delete(frame);
      if (held && !unreported.size) setTimeout(release, 50);
    }
  });

  // A field reports when it loses focus, a table a little later. Then the page has to be redrawn with the value.
  const FIELD_REPORTS_MS = 350;
  const LEAVES_OR_DOWNLOADS = '[data-testid="stTopNavLink"], [data-testid="stDownloadButton"]';
  let fieldChanged = false;
  let fieldTimer;

  function whenRedrawn() {
    if (document.querySelector('[data-test-script-state="running"]')) fieldTimer = setTimeout(whenRedrawn, 50);
    else {
      fieldChanged = false;
      if (held && !unreported.size) release();
    }
  }

  function awaitField() {
    clearTimeout(fieldTimer);
    fieldTimer = setTimeout(whenRedrawn, FIELD_REPORTS_MS);
  }

  window.addEventListener("input", () => { fieldChanged = true; clearTimeout(fieldTimer); }, true);
  window.addEventListener("focusout", () => fieldChanged && awaitField(), true);
  window.addEventListener("pointerdown", (event) => {
    fieldChanged ||= event.target.matches?.("canvas, .dvn-scroller");
    if (fieldChanged) awaitField();
  }, true);

  // The prompt and the title also report once typing pauses, so that a reload keeps them.
  const PAUSE_MS = 1500;
  let pauseTimer;
  window.addEventListener("input", ({ target, isComposing }) => {
    clearTimeout(pauseTimer);
    if (isComposing || !target.matches?.(".st-key-prompt-bar textarea, .st-key-header input")) return;
    const apply = new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true });
    pauseTimer = setTimeout(() => document.activeElement === target && target.dispatchEvent(apply), PAUSE_MS);
  }, true);

  // The second click of a double click would act again, or on whatever has moved under the pointer.
  const ACTS = '[data-testid="stButton"], [data-testid="stFormSubmitButton"], [data-testid="stDownloadButton"], [role="menuitem"]';
  window.addEventListener("click", (event) => {
    if (event.detail < 2 || !event.target.closest?.(ACTS) || event.target.closest('[class*="st-key-step-"]')) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);

  window.addEventListener(
    "click",
    (event) => {
      const target = event.target.closest?.('button, a, summary, label, [role="option"], [role="tab"]');
      const overtakesField = fieldChanged && target?.closest(LEAVES_OR_DOWNLOADS);
      if (!target || !(unreported.size || held || overtakesField)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      held = target;
      clearTimeout(holdTimer);
      holdTimer = setTimeout(release, LONGEST_HOLD_MS);
    },
    true,
  );

  // A clicker sends these keys, also while the presenter's cursor is in a field.
  const STEPS = { PageDown: ".st-key-step-on button", PageUp: ".st-key-step-back button" };
  window.addEventListener("keydown", (event) => {
    const button = STEPS[event.key] && document.querySelector(STEPS[event.key]);
    if (!button) return;
    event.preventDefault();
    button.click();
  }, true);

  // On a busy server Streamlit can drop the end of a run, and with it the timer that watches a job.
  const LONGEST_SILENCE_MS = 4000;
  let lastTick;
  let lastTickAt;
  setInterval(() => {
    const tick = document.querySelector(".sl-tick")?.textContent;
    const isIdle = document.querySelector('[data-test-script-state="notRunning"]');
    if (tick && tick === lastTick) {
      if (!isIdle || Date.now() - lastTickAt < LONGEST_SILENCE_MS) return;
      document.querySelector(".st-key-redraw button")?.click();
    }
    [lastTick, lastTickAt] = [tick, Date.now()];
  }, 700);

  setInterval(() => frames().forEach(adopt), 300);
})();
