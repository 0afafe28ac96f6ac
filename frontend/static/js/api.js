// Calls to the REST API, as the signed-in user.

const PATIENCE_MS = 30_000;
const LARGEST_KEEPALIVE = 20_000;

/** `status` is 0 if the server could not be reached. */
export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** GET, or POST if there is a body. Small posts are finished even if the tab closes. */
export async function call(url, body) {
  const options = { signal: AbortSignal.timeout(PATIENCE_MS) };
  if (body) {
    options.method = "POST";
    options.body = JSON.stringify(body);
    options.keepalive = options.body.length < LARGEST_KEEPALIVE;
    // Read each time, since signing in again in another tab changes it.
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
    options.headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  }

  let response;
  let answer;
  try {
    response = await fetch(url, options);
    answer = response.status === 204 ? null : await response.json();
  } catch {
    // What is not JSON comes from a proxy or a captive portal, and acknowledges nothing.
    throw new ApiError(0, "The server cannot be reached.");
  }
  if (!response.ok) throw new ApiError(response.status, answer.error?.message ?? "");
  return answer;
}
