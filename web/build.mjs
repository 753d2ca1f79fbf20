// Builds the bundle that the binary embeds. With --check it only compares, and fails on a difference.
import { readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

// By the name of their bundle and of its global. A page that stands alone leaves the editor's out.
const LIBRARIES = {
  vendor: ["preact", "preact/hooks", "preact/jsx-runtime"],
  editor: ["autocomplete", "commands", "lint", "state", "view"].map((name) => `@codemirror/${name}`),
};
const options = { bundle: true, minify: true, write: false, target: "es2023", absWorkingDir: import.meta.dirname };

// The app finds the libraries in a global, so that their bundle changes only when they do.
const fromVendor = {
  name: "from-vendor",
  setup(bundler) {
    bundler.onResolve({ filter: /^(preact|@codemirror)/ }, ({ path }) => ({ path, namespace: "vendor" }));
    bundler.onLoad({ filter: /./, namespace: "vendor" }, ({ path }) => {
      const [name, paths] = Object.entries(LIBRARIES).find(([, paths]) => paths.includes(path));
      return { contents: `module.exports = globalThis.${name}.libraries[${paths.indexOf(path)}]` };
    });
  },
};

async function notice(title, name) {
  return `/*! ${title}\n${await readFile(new URL(`node_modules/${name}/LICENSE`, import.meta.url), "utf8")}*/`;
}

async function libraries(globalName, title) {
  const paths = LIBRARIES[globalName];
  const imports = paths.map((path, index) => `import * as l${index} from "${path}";`).join("");
  const contents = `${imports} export const libraries = [${paths.map((_, index) => `l${index}`)}];`;
  return {
    stdin: { contents, resolveDir: import.meta.dirname },
    globalName,
    banner: { js: await notice(title, paths[0]) },
  };
}

const bundles = {
  "vendor.js": await libraries("vendor", "Preact"),
  "editor.js": await libraries("editor", "CodeMirror"),
  "app.js": { entryPoints: ["src/main.tsx"], plugins: [fromVendor], loader: { ".png": "dataurl" } },
  "font.css": {
    entryPoints: ["src/style/font.css"],
    loader: { ".woff2": "dataurl" },
    banner: { css: await notice("Inter", "@fontsource-variable/inter") },
  },
  "app.css": { entryPoints: ["src/style/app.css"] },
};

for (const [name, bundle] of Object.entries(bundles)) {
  const file = new URL(`../crates/ludarium/dist/${name}`, import.meta.url);
  const { text } = (await build({ ...options, ...bundle })).outputFiles[0];
  if (!process.argv.includes("--check")) await writeFile(file, text);
  else if (text !== (await readFile(file, "utf8"))) throw new Error(`${name} is out of date: run npm run build`);
}
