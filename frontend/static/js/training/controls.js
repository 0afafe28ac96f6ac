// Keys for links and buttons, filters that apply at once, and a question before deleting.

function pressKey(event) {
  const typing = event.target.closest("select, textarea, input:not([type=checkbox])");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const control = [...document.querySelectorAll("[data-key]")].find((each) =>
    each.dataset.key.split(" ").includes(key),
  );
  if (!control) return;
  event.preventDefault();
  control.click();
}

document.addEventListener("keydown", pressKey);

for (const form of document.querySelectorAll("form[data-live]")) {
  form.addEventListener("change", () => form.requestSubmit());
  // Leaving out what is empty keeps addresses short enough to share.
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, value] of [...formData]) if (!value) formData.delete(name);
  });
}

for (const button of document.querySelectorAll("[data-confirm]")) {
  button.addEventListener("click", (event) => {
    if (!confirm(button.dataset.confirm)) event.preventDefault();
  });
}
