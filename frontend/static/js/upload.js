// A form sends files without their folders, and only so many. So a folder goes as one tar file,
// which the browser reads from disk as it sends it.

const BLOCK = 512;
const MOST_LOOSE_FILES = 100;
const encoder = new TextEncoder();

function header(size, type) {
  const block = new Uint8Array(BLOCK);
  const put = (offset, text) => block.set(encoder.encode(text), offset);
  put(0, "file");
  put(124, size.toString(8).padStart(11, "0"));
  put(148, " ".repeat(8));
  put(156, type);
  put(257, "ustar\x0000");
  const sum = block.reduce((total, byte) => total + byte, 0);
  put(148, `${sum.toString(8).padStart(6, "0")}\0`);
  return block;
}

function member(content, type) {
  const padding = new Uint8Array((BLOCK - (content.size % BLOCK)) % BLOCK);
  return [header(content.size, type), content, padding];
}

// A pax record holds a path of any length and script. Its own length stands first, in six digits.
function pathRecord(path) {
  const record = encoder.encode(` path=${path}\n`);
  return new Blob([String(record.length + 6).padStart(6, "0"), record]);
}

function tar(files, name) {
  const parts = files
    .map((file) => [file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name, file])
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .flatMap(([path, file]) => [...member(pathRecord(path), "x"), ...member(file, "0")]);
  return new File([...parts, new Uint8Array(2 * BLOCK)], `${name}.tar`);
}

const form = document.getElementById("upload");

form.addEventListener("formdata", ({ formData }) => {
  const folder = [...form.elements.folder.files];
  if (folder.length) {
    formData.set("folder", tar(folder, folder[0].webkitRelativePath.split("/")[0] || "folder"));
  }
  const loose = [...form.elements.files.files];
  if (loose.length > MOST_LOOSE_FILES) formData.set("files", tar(loose, "files"));
});

form.addEventListener("submit", () => {
  document.getElementById("upload-state").textContent = "Uploading. Keep this page open.";
});
