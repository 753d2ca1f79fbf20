// Builds the bundle that the binary embeds. With --check it only compares, and fails on a difference.
import { readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const LIBRARIES = ["preact", "preact/hooks", "preact/jsx-runtime"];
const options = { bundle: true, minify: true, write: false, target: "es2023", absWorkingDir: import.meta.dirname };

// The app finds the libraries in a global, so that their bundle changes only when they do.
const fromVendor = {
  name: "from-vendor",
  setup(bundler) {
    bundler.onResolve({ filter: /^preact/ }, ({ path }) => ({ path, namespace: "vendor" }));
    bundler.onLoad({ filter: /./, namespace: "vendor" }, ({ path }) => ({
      contents: `module.exports = vendor.libraries[${LIBRARIES.indexOf(path)}]`,
    }));
  },
};
const imports = LIBRARIES.map((name, index) => `import * as l${index} from "${name}";`).join("");
const vendor = `${imports} export const libraries = [${LIBRARIES.map((_, index) => `l${index}`)}];`;
const licence = await readFile(new URL("node_modules/preact/LICENSE", import.meta.url), "utf8");

const bundles = {
  "vendor.js": {
    stdin: { contents: vendor, resolveDir: import.meta.dirname },
    globalName: "vendor",
    banner: { js: `/*! Preact\n${licence}*/` },
  },
  "app.js": { entryPoints: ["src/main.tsx"], plugins: [fromVendor], loader: { ".png": "dataurl" } },
  "app.css": { entryPoints: ["src/style/app.css"] },
};

for (const [name, bundle] of Object.entries(bundles)) {
  const file = new URL(`../crates/ludarium/dist/${name}`, import.meta.url);
  const { text } = (await build({ ...options, ...bundle })).outputFiles[0];
  if (!process.argv.includes("--check")) await writeFile(file, text);
  else if (text !== (await readFile(file, "utf8"))) throw new Error(`${name} is out of date: run npm run build`);
}
