import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The Chromium to test in: the CHROMIUM_PATH setting, then PATH, then Playwright's own. */
export function findBrowser() {
  const setting = process.env.CHROMIUM_PATH;
  if (setting) {
    if (!existsSync(setting)) throw new Error(`CHROMIUM_PATH is ${setting}, but there is no such file.`);
    return setting;
  }
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, chromium.executablePath()].find((path) => existsSync(path));
}

function run(command) {
  console.log(`> ${command}`);
  spawnSync(command, { shell: true, stdio: 'inherit', timeout: 600_000 });
}

function getBrowser() {
  if (!findBrowser()) {
    console.log("No Chromium in CHROMIUM_PATH or on PATH. Trying Playwright's download.");
    run('npx playwright install chromium --no-shell');
  }
  if (!findBrowser() && process.getuid?.() === 0) {
    console.log("The download did not work. Trying Debian's package.");
    run('apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium');
  }
  const browser = findBrowser();
  if (browser) {
    console.log(`Browser tests will run in ${browser}`);
  } else {
    console.error('Could not get a browser. Install Chromium or Chrome, or set CHROMIUM_PATH to one.');
    process.exitCode = 1;
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) getBrowser();
