// Times each Enter until another table is painted. The benchmark fills in what `shown` reads.

const shown = () => SHOWN;
const presses = new Map();

addEventListener(
  "keydown",
  ({ key, timeStamp }) => {
    if (key !== "Enter") return;
    const before = shown();
    requestAnimationFrame(function check() {
      if (!shown() || shown() === before) return requestAnimationFrame(check);
      // A task that is posted during a frame runs once that frame is painted.
      const channel = new MessageChannel();
      channel.port1.onmessage = () => presses.set(timeStamp, performance.now() - timeStamp);
      channel.port2.postMessage(null);
    });
  },
  true,
);

// The browser's own figure also covers rasterising and presenting the frame. The larger one counts.
const presented = new Map();
new PerformanceObserver((list) => {
  for (const { name, startTime, duration } of list.getEntries()) {
    if (name === "keydown") presented.set(startTime, duration);
  }
}).observe({ type: "event", durationThreshold: 16 });

window.paintTimes = () => [...presses].map(([at, ms]) => Math.max(ms, presented.get(at) ?? 0));
