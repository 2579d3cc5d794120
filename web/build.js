// Maven's way into npm: installs and bundles, each only if its inputs changed since it last succeeded.
// With --checks it also installs the linters and runs them. With --install it only installs them and the test tools.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

const INSTALL_INPUTS = ["package.json", "package-lock.json", ".npmrc"];
const BUNDLE_INPUTS = [...INSTALL_INPUTS, "tsconfig.json", "vite.config.ts", "graphiql", "src"];

function filesUnder(path) {
  if (!statSync(path).isDirectory()) {
    return [path];
  }
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

function fingerprint(inputs) {
  // Some packages are native, so an install fits one platform.
  const hash = createHash("sha256").update(`${process.platform} ${process.arch}`);
  for (const file of inputs.flatMap(filesUnder)) {
    hash.update(`\0${file}\0`).update(readFileSync(file));
  }
  return hash.digest("hex");
}

function run(command) {
  try {
    execSync(command, { stdio: "inherit" });
  } catch {
    process.stderr.write(`'${command}' failed in web/, for the reason above. It needs npm and Node 20.19 or newer.\n`);
    process.exit(1);
  }
}

function isFresh(stamp, inputs) {
  return existsSync(stamp) && readFileSync(stamp, "utf8") === fingerprint(inputs);
}

function runAndStamp(command, stamp, inputs) {
  const before = fingerprint(inputs);
  rmSync(stamp, { force: true });
  run(command);
  writeFileSync(stamp, before);
}

function install(withLinters) {
  const full = "node_modules/.installed-with-linters";
  const lean = "node_modules/.installed";
  if (isFresh(full, INSTALL_INPUTS) || (!withLinters && isFresh(lean, INSTALL_INPUTS))) {
    return;
  }
  const command = `npm ci --prefer-offline --ignore-scripts ${withLinters ? "--include=dev" : "--omit=dev"}`;
  runAndStamp(command, withLinters ? full : lean, INSTALL_INPUTS);
}

function bundle() {
  const stamp = "target/.bundled";
  if (!isFresh(stamp, BUNDLE_INPUTS) || !existsSync("target/classes/portal/index.html")) {
    install(false);
    runAndStamp("npm run --silent build", stamp, BUNDLE_INPUTS);
  }
}

if (process.argv.includes("--install")) {
  install(true);
  process.exit(0);
}
if (process.argv.includes("--checks")) {
  install(true);
  run("npm run --silent check");
}
bundle();
