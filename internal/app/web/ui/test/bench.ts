// Times the workbench in Chromium, and exits with 1 if it misses a target. MINUTES shortens the test of memory.
import { execFileSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { prepare } from "./harness";
import { tested } from "./pages";

const bench = await prepare();
const newPage = () => bench.browser.newPage({ viewport: { width: 1366, height: 768 } });
const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

function report(label, value, low, high) {
  const isMet = low <= value && value <= high;
  console.log(
    `${label.padEnd(56)} ${value.toFixed(2).padStart(8)}   (${low ? `at least ${low}` : `at most ${high}`})${isMet ? "" : "  MISSED"}`,
  );
  if (!isMet) process.exitCode = 1;
}

const waits = [];
for (let round = 0; round < 5; round++) {
  const page = await newPage();
  const start = performance.now();
  await page.goto((await bench.serve()).address, { waitUntil: "commit" });
  await page.waitForFunction(() => document.querySelector("canvas"));
  waits.push((performance.now() - start) / 1000);
  await page.close();
}
report("seconds from the command to the first picture", median(waits), 0, 1);

const { address, pid } = await bench.serve();

/** Frames a second that show a new cycle. The settings keep a trial going, since the view rests at the end of each. */
async function frameRate(model, task, settings) {
  const page = await newPage();
  await page.goto(`${address}#live/${model}`);
  await page.getByText(`Parameters of ${task}`).click();
  for (const [key, value] of Object.entries(settings)) {
    await page.getByLabel(key, { exact: true }).fill(value);
    await page.keyboard.press("Enter");
  }
  await page.getByLabel("Speed").selectOption("2×");
  await page.locator(tested).waitFor({ timeout: 180_000 }); // training may be long
  await setTimeout(2000);
  const frames = await page.evaluate(async () => {
    let count = 0;
    new MutationObserver(() => count++).observe(document.querySelector(".pane"), { attributeFilter: ["data-cycle"] });
    await new Promise((done) => window.setTimeout(done, 10_000));
    return count;
  });
  await page.close();
  return frames / 10;
}
const language = { sequence: "red left of green, blue above red", longest_absence: "200", shortest_absence: "100" };
report("frames a second, dft with language and an arm", await frameRate("dft", "search", language), 30, Infinity);
report("frames a second, action-net", await frameRate("action-net", "movements", { delay: "20" }), 30, Infinity);

const megabytes = (pids) => {
  const lines = execFileSync("ps", ["-o", "rss=", "-p", pids.join()]).toString().trim().split("\n");
  return lines.reduce((sum, line) => sum + Number(line) / 1024, 0);
};
for (const model of ["dft", "action-net", "leabra-ti", "srn", "houghton", "field", "gated", "hopfield", "hitec", "contention-scheduling"])
  await (await newPage()).goto(`${address}#live/${model}`);
const system = await bench.browser.newBrowserCDPSession();
const samples = { server: [], browser: [] };
for (let sample = 0; sample < 100; sample++) {
  await setTimeout(600 * Number(process.env.MINUTES ?? 10));
  samples.server.push(megabytes([pid]));
  samples.browser.push(megabytes((await system.send("SystemInfo.getProcessInfo")).processInfo.map(({ id }) => id)));
}
for (const [name, sizes] of Object.entries(samples)) {
  const [early, late] = [median(sizes.slice(20, 40)), median(sizes.slice(80))];
  report(`ten tabs: ${name}, last fifth over second (${late.toFixed(0)} / ${early.toFixed(0)} MB)`, late / early, 0, 1.1);
}
await bench.finish();
