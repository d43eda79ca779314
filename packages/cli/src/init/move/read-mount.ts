import { parse } from "@babel/parser";
import type { Node, ObjectExpression, Statement } from "@babel/types";
import { CommandError } from "../../command-error.ts";
import { readText } from "../../read-text.ts";

/** A part of the file, with the comments before it and at the end of its line. */
export interface Piece {
  readonly node: Node;
  readonly text: string;
}

export interface Option extends Piece {
  readonly name: string;
}

/** A mount's source, cut up so that each piece can be kept or moved as it was written. */
export interface Mount {
  readonly file: string;
  /** The local name of `toolpool`. */
  readonly factory: string;
  /** All but the default export. */
  readonly statements: readonly Piece[];
  /** The default export, up to the brace that opens its options. */
  readonly opening: string;
  readonly options: readonly Option[];
  /** From the last option to the end of the default export, and the file's last comments. */
  readonly closing: string;
  readonly hasComments: boolean;
}

const LINE_END = /^[ \t]*(?:\/\/.*|\/\*.*?\*\/(?=[ \t]*$))?/m;

export function cannotMove(file: string, cause: string, fix: string): CommandError {
  return new CommandError(`${file} ${cause}, so nothing was written. ${fix}`);
}

export function readMount(file: string): Mount {
  const source = readText(file).replaceAll("\r\n", "\n");
  const { program, comments } = parseFile(file, source);
  const { call, factory, object } = findCall(file, program.body);

  let at = 0;
  const cutAt = (end: number) => {
    const text = source.slice(at, end);
    at = end;
    return text;
  };
  const restOfLine = () => cutAt(at + (LINE_END.exec(source.slice(at))?.[0].trimEnd().length ?? 0));
  const cutStatement = (node: Node) => ({ node, text: cutAt(node.end ?? at) + restOfLine() });
  const cutOption = (node: ObjectExpression["properties"][number]): Option => {
    const key = node.type === "SpreadElement" || node.computed ? undefined : node.key;
    const name = key?.type === "Identifier" ? key.name : key?.type === "StringLiteral" && key.value;
    if (!name) {
      throw cannotMove(file, "has a spread or computed option", "Write out each option by name.");
    }
    const text = cutAt(node.end ?? at);
    const [beforeComma = ""] = /^\s*(?:\/\*.*?\*\/\s*)?(?=,)/s.exec(source.slice(at)) ?? [];
    cutAt(at + beforeComma.length);
    if (source[at] === ",") at += 1;
    return { name, node, text: `${text}${beforeComma.trimEnd()},${restOfLine()}` };
  };

  const position = program.body.indexOf(call);
  const before = program.body.slice(0, position).map(cutStatement);
  const opening = cutAt((object.start ?? 0) + 1);
  const options = object.properties.map(cutOption);
  const { text: closing } = cutStatement(call);
  const after = program.body.slice(position + 1).map(cutStatement);
  return {
    file,
    factory,
    statements: [...before, ...after],
    opening,
    options,
    closing: closing + source.slice(at),
    hasComments: Boolean(comments?.length),
  };
}

function parseFile(file: string, source: string): ReturnType<typeof parse> {
  try {
    return parse(source, { sourceType: "module", plugins: ["typescript"], attachComment: false });
  } catch (error) {
    // Only the place: the parser's message may quote a secret.
    throw cannotMove(file, `has a syntax error on line ${Object(error).loc?.line}`, "Correct it.");
  }
}

function findCall(file: string, body: readonly Statement[]) {
  const factory = body
    .flatMap((one) =>
      one.type === "ImportDeclaration" && one.source.value === "@toolpool/eve"
        ? one.specifiers
        : [],
    )
    .find(({ type }) => type === "ImportDefaultSpecifier")?.local.name;
  const call = body.find((one) => one.type === "ExportDefaultDeclaration");
  const value = call?.declaration;
  if (call && value?.type === "CallExpression" && value.callee.type === "Identifier") {
    const [argument] = value.arguments;
    const object = argument?.type === "TSSatisfiesExpression" ? argument.expression : argument;
    if (value.callee.name === factory && object?.type === "ObjectExpression") {
      return { call, factory, object };
    }
  }
  throw cannotMove(
    file,
    "does not give its options in place",
    "Write it as: export default toolpool({ … })",
  );
}
