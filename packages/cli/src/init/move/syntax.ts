import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Node } from "@babel/types";
import type { Piece } from "./read-mount.ts";

const DATA =
  /^(?:Object(?:Expression|Property)|ArrayExpression|(?:String|Numeric|Boolean|Null)Literal)$/;

/** A node and all below it, except the names of properties. */
export function nodesIn(node: Node): Node[] {
  const isName = (key: string) => /^(?:key|property)$/.test(key) && !Object(node).computed;
  const children = Object.entries(node)
    .flatMap(([key, value]): unknown => (isName(key) ? [] : value))
    .filter((value): value is Node => typeof Object(value).type === "string");
  return [node, ...children.flatMap(nodesIn)];
}

/** Whether JSON can say the same. */
export function isData({ node }: Piece): boolean {
  return nodesIn(node).every(({ type }) => DATA.test(type));
}

/** The statements that declare what these pieces use, and what those use in turn. */
export function neededBy(pieces: readonly Piece[], statements: readonly Piece[]): Piece[] {
  const used = new Set(pieces.flatMap(({ node }) => namesIn(node)));
  const needed = statements.filter(
    (one) => pieces.includes(one) || declaredBy(one).some((name) => used.has(name)),
  );
  const more = needed.filter((one) => !pieces.includes(one));
  return more.length > 0 ? neededBy([...pieces, ...more], statements) : needed;
}

export function declaredBy({ node: statement }: Piece): string[] {
  const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
  if (node?.type === "ImportDeclaration") return node.specifiers.map(({ local }) => local.name);
  if (node?.type === "VariableDeclaration") {
    return node.declarations.flatMap(({ id }) =>
      id.type === "Identifier" ? id.name : namesIn(id),
    );
  }
  return node && "id" in node && node.id?.type === "Identifier" ? [node.id.name] : [];
}

/** A statement of `file` as it must read in the app's root. Node needs an import's whole file name. */
export function fromRoot({ node, text }: Piece, file: string): string {
  if (node.type !== "ImportDeclaration" || !node.source.value.startsWith(".")) return text;
  const given = join(dirname(file), node.source.value).replaceAll("\\", "/");
  const endings = [".ts", ".js", "/index.ts", "/index.js"];
  const found = [given, given.replace(/js$/, "ts"), ...endings.map((end) => given + end)].find(
    (path) => statSync(path, { throwIfNoEntry: false })?.isFile(),
  );
  const path = (found ?? given).replace(/^(?!\.\.\/)/, "./");
  return text.replaceAll(String(node.source.extra?.raw), () => JSON.stringify(path));
}

function namesIn(node: Node): string[] {
  return nodesIn(node).flatMap((one) => (one.type === "Identifier" ? one.name : []));
}
