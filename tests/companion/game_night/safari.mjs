// Lists what the scripts and styles in a folder use that iPad Safari 15.0 lacks on a plain-http address.
// TypeScript says which built-in each name is, and MDN's data says since when Safari has it.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";

const tool = createRequire(new URL("../../../.ci/js/", import.meta.url));
const [ts, css, mdn] = ["typescript", "css-tree", "@mdn/browser-compat-data"].map(tool);
const folder = process.argv[2];
const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const found = new Set();

function lacks(feature, prefixed = false) {
  const support = [feature?.__compat?.support.safari_ios ?? []].flat();
  const has = ({ version_added: added, version_removed: removed, prefix, alternative_name, flags }) =>
    added &&
    Number.parseFloat(added.replace("≤", "")) <= 15 &&
    !(Number.parseFloat(removed) <= 15) &&
    (prefixed || !(prefix || alternative_name)) &&
    !flags;
  return support.length > 0 && !support.some(has);
}

/** MDN files a member under the interface that has it, where TypeScript may declare it in a mixin or a base. */
function builtIn(owners, name) {
  for (const owner of owners) {
    const plain = owner.replace(/Constructor$|^Readonly/, "");
    const entry = mdn.api[plain] ?? mdn.javascript.builtins[plain];
    const member = entry?.[name] ?? entry?.[`${name}_static`] ?? entry?.[`${name.replace(/^on/, "")}_event`];
    if (member) return member;
  }
}

function checkScripts(scripts) {
  const program = ts.createProgram(scripts, {
    allowJs: true,
    checkJs: true,
    strict: true,
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    types: [],
    lib: ["lib.esnext.d.ts", "lib.dom.d.ts", "lib.dom.iterable.d.ts"],
  });
  const checker = program.getTypeChecker();
  const lineage = (type) => {
    if (type.isUnionOrIntersection()) return type.types.flatMap(lineage);
    const bases = (type.target ?? type).getBaseTypes() ?? [];
    return [type.symbol?.name ?? "", ...bases.flatMap(lineage)];
  };
  for (const path of scripts) {
    const report = (what) => found.add(`${relative(folder, path)}: ${what}`);
    const checkName = (node) => {
      const declared = checker.getSymbolAtLocation(node)?.declarations?.[0];
      if (!declared || !program.isSourceFileDefaultLibrary(declared.getSourceFile())) return;
      const member = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
      const owners = member ? lineage(checker.getApparentType(checker.getTypeAtLocation(node.parent.expression))) : [];
      if (member) owners.push(node.parent.expression.getText()); // for a static member
      const feature =
        builtIn([...owners, declared.parent.name?.text ?? "Window"], node.text) ??
        (member && !owners.includes("Window") ? null : (mdn.api[node.text] ?? mdn.javascript.builtins[node.text]));
      const statement = ts.isVariableDeclaration(declared) ? declared.parent.parent : declared;
      const notes = statement.getFullText().slice(0, statement.getLeadingTriviaWidth());
      if (notes.includes("only in secure contexts") || lacks(feature)) report(node.text);
    };
    const visit = (node) => {
      if (ts.isIdentifier(node)) checkName(node);
      else if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]|\/\w*v\w*$/.test(node.text)) report(node.text);
      else if (ts.isClassStaticBlockDeclaration(node)) report("static block");
      else if (ts.isAwaitExpression(node) && !ts.findAncestor(node, ts.isFunctionLike)) report("top-level await");
      else if (ts.isCallExpression(node) && node.expression.getText() === "el") {
        const tag = node.arguments[0].text;
        if (lacks(mdn.html.elements[tag])) report(`<${tag}>`);
      }
      ts.forEachChild(node, visit);
    };
    visit(program.getSourceFile(path));
  }
}

function checkStyles(path) {
  const { properties, selectors, types, "at-rules": atRules } = mdn.css;
  const check = (what, feature, prefixed) => lacks(feature, prefixed) && found.add(`${relative(folder, path)}: ${what}`);
  const units = { d: "dynamic", s: "small", l: "large" };
  css.walk(css.parse(readFileSync(path, "utf8"), { parseCustomProperty: true }), function (node) {
    const { type, name, property, unit } = node;
    if (type === "Declaration" && this.rule) {
      const twin = this.block.children.some((other) => other.property === `-webkit-${property}`);
      check(property, properties[property], twin);
    } else if (type === "Identifier" && this.declaration && this.declaration.property !== "cursor") {
      check(`${this.declaration.property}: ${name}`, properties[this.declaration.property]?.[name], true);
    } else if (type === "Function") check(`${name}()`, types[name] ?? types.color[name] ?? types.gradient[name]);
    else if (type.startsWith("Pseudo") && !name.startsWith("-")) check(`:${name}`, selectors[name]);
    else if (type === "Atrule") check(`@${name}`, atRules[name]);
    else if (type === "FeatureRange") check("range in a media query", atRules.media.range_syntax);
    else if (type === "NestingSelector" || (type === "Rule" && this.rule)) check("nesting", selectors.nesting);
    else if (type === "Raw") found.add(`${relative(folder, path)}: unreadable ${node.value.trim().slice(0, 20)}`);
    else if (type === "Dimension" && /^[dsl]v/.test(unit))
      check(unit, types.length[`viewport_percentage_units_${units[unit[0]]}`]);
    else if (type === "Dimension")
      check(unit, unit.startsWith("cq") ? types.length.container_query_length_units : types.length[unit]);
  });
}

checkScripts(files.filter((path) => path.endsWith(".js")));
files.filter((path) => path.endsWith(".css")).forEach(checkStyles);
console.log(JSON.stringify([...found].sort()));
