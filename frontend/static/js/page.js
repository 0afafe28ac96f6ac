// What any page may need: live job progress and copy buttons.

async function follow(element) {
  const response = await fetch(element.dataset.job).catch(() => null);
  if (response?.ok) {
    const job = await response.json();
    if (job.state !== "queued" && job.state !== "running") {
      location.reload();
      return;
    }
    showProgress(element, job);
  }
  setTimeout(follow, 700, element);
}

function showProgress(element, job) {
  if (job.total) {
    Object.assign(element.querySelector("progress"), { max: job.total, value: job.done });
  }
  element.querySelector("p").textContent =
    job.state === "queued" ? "Waiting for a worker." : job.message;
  const log = document.querySelector("[data-job-log]");
  if (log) log.textContent = job.log;
}

async function copy(button) {
  const input = document.getElementById(button.dataset.copy);
  input.select();
  // Browsers offer the clipboard only over HTTPS and on loopback; the selection remains.
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(input.value);
  button.textContent = "Copied";
}

for (const element of document.querySelectorAll("[data-job]")) follow(element);

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", () => copy(button));
}
